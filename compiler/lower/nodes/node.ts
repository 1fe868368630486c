import type { Node } from "../../model/nodes.ts";
import type { Id } from "../../model/values.ts";
import { roleOfNode } from "../analysis/names.ts";
import { placeOf, type Place } from "../analysis/survey.ts";
import { call } from "../code/call.ts";
import type { Call, Declaration } from "../code/expression.ts";
import type { Kernel } from "../code/kernel.ts";
import type { Lowering } from "../lowering.ts";
import { lowerBlend } from "./containers/blend.ts";
import { lowerRandomSequence } from "./containers/random-sequence.ts";
import { lowerSwitch } from "./containers/switch.ts";
import { lowerMusicSwitch, lowerPlaylist } from "./music/containers.ts";
import { lowerSegment } from "./music/segment.ts";
import { lowerSound } from "./sounds.ts";

function unplayable(lowering: Lowering, node: Node, predicate: string): Call<Kernel.Node> {
  lowering.warn("WARN_NOT_PLAYABLE", placeOf("node", node), predicate);
  return call("nothing", { id: node.id });
}

function valueOf(lowering: Lowering, node: Node): Call<Kernel.Node> {
  switch (node.kind) {
    case "sound":
      return lowerSound(lowering, node);
    case "randomSequence":
      return lowerRandomSequence(lowering, node);
    case "switch":
      return lowerSwitch(lowering, node);
    case "blend":
      return lowerBlend(lowering, node);
    case "musicSegment":
      return lowerSegment(lowering, node);
    case "musicPlaylist":
      return lowerPlaylist(lowering, node);
    case "musicSwitch":
      return lowerMusicSwitch(lowering, node);
    case "actorMixer":
      return unplayable(lowering, node, "is an actor-mixer, which plays nothing by itself.");
    case "musicTrack":
      return unplayable(lowering, node, "is a music track, which plays only in its segment.");
  }
}

/** A playable node. One that is missing plays nothing, and keeps its place in any playlist. */
export function lowerNode(lowering: Lowering, id: Id): Declaration<Kernel.Node> {
  const node = lowering.title.nodes.get(id);
  const place: Place = { kind: "node", id, banks: node?.banks };
  return lowering.declare(lowering.headOf(roleOfNode(node), "Node", place), () => {
    if (node) return valueOf(lowering, node);
    lowering.silenced("WARN_MISSING_OBJECT", place, "is in no bank, so it is silent.");
    return call("nothing", { id });
  });
}
