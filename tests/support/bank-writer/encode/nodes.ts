import type { Bank } from "../bank.ts";
import { type Bytes, u32 } from "../bytes.ts";
import type { PlacedNode } from "../project.ts";
import { blend, randomSequence, switchContainer } from "./containers.ts";
import { childList, nodeBase } from "./mixable.ts";
import { musicTrack } from "./music-tracks.ts";
import { musicPlaylist, musicSegment, musicSwitch } from "./music.ts";
import { FIELD_IDS } from "./properties.ts";
import { source } from "./sources.ts";

function encodeNode(bank: Bank, node: PlacedNode): Bytes {
  const { spec } = node;
  switch (spec.kind) {
    case undefined:
    case "sound":
      return [
        source(bank, node.name, spec).bytes,
        nodeBase(bank, node, [[FIELD_IDS.loops, spec.loops, u32]]),
      ];
    case "actorMixer":
      return [nodeBase(bank, node), childList(node)];
    case "randomSequence":
      return randomSequence(bank, node, spec);
    case "switch":
      return switchContainer(bank, node, spec);
    case "blend":
      return blend(bank, node, spec);
    case "musicTrack":
      return musicTrack(bank, node, spec);
    case "musicSegment":
      return musicSegment(bank, node, spec);
    case "musicPlaylist":
      return musicPlaylist(bank, node, spec);
    case "musicSwitch":
      return musicSwitch(bank, node, spec);
    default:
      throw new Error(`"${node.name}" has a kind that no node has.`);
  }
}

/** Children come before their parent, as in Wwise's own banks. */
export function addTree(bank: Bank, node: PlacedNode): void {
  for (const child of node.children) addTree(bank, child);
  bank.add(node.spec.kind ?? "sound", node.name, () => encodeNode(bank, node));
}
