import type { Node, NodeBase, Sound, Source } from "../../model/nodes.ts";
import { route } from "./carbon/routes.ts";
import { readBlend, readPlaylist, readSwitch, type Follow } from "./containers.ts";
import type { Above, Graph } from "./graph.ts";
import { idOf } from "./ids.ts";
import type { Entry, Library } from "./library.ts";
import { addNoteRules } from "./midi.ts";
import { add, setLimit } from "./mixing.ts";
import { addNodeMix } from "./placing.ts";
import { generator, readEffects } from "./plugins.ts";
import type { JsonPath } from "./problems.ts";
import type { NodeJson, NodeOf } from "./schema/nodes.ts";
import { randomised } from "./units.ts";

function sourceOf(library: Library, json: NodeOf<"sound">, path: JsonPath): Source {
  const { mediaId, source, external, streamed = false } = json;
  if (source) return generator(library, source, [...path, "source"]);
  if (external) {
    library.describe("externalSource", idOf(external), external);
    return { kind: "external", cookie: idOf(external) };
  }
  const media = mediaId ? library.mediaId(mediaId, [...path, "mediaId"]) : 0;
  return { kind: "media", media, streamed };
}

function readSound(
  library: Library,
  base: NodeBase,
  json: NodeOf<"sound">,
  path: JsonPath,
  above: Above,
): Sound {
  const { mediaId, source: given, external, playCount, sourceEffects } = json;
  const refuse = (cause: string, remedy?: string): void => {
    if (!library.problems.isDamaged(path))
      library.problems.error("ERR_BAD_VALUE", path, cause, remedy);
  };
  if ([mediaId, given, external].filter(Boolean).length !== 1)
    refuse("needs one of mediaId, source and external.");
  if (json.loop && playCount) refuse("has both loop and playCount.", "Remove one.");
  if (json.effects && sourceEffects) refuse("has both effects and sourceEffects.", "Remove one.");
  if (sourceEffects) base.effects = readEffects(library, sourceEffects, [...path, "sourceEffects"]);
  add(base, "pitch", 1200 * Math.log2(json.playbackRate));
  return {
    ...base,
    kind: "sound",
    source: sourceOf(library, json, path),
    loops: randomised(playCount ?? ((json.loop ?? above.loops) ? 0 : 1), json.playCountRange),
    release: json.release,
  };
}

export function readNode(
  graph: Graph,
  base: NodeBase,
  { json, path }: Entry<NodeJson>,
  above: Above,
): Node {
  const { library } = graph;
  const below = {
    ...above,
    ...addNodeMix(library, base, json, path, {
      spatial: above.spatial,
      attenuation: above.attenuation,
    }),
  };
  const follow: Follow = (edge, ...steps) => {
    if (edge.weight !== undefined && json.type !== "random") {
      library.problems.error(
        "ERR_BAD_VALUE",
        [...path, ...steps, "weight"],
        "has a meaning only under a random node.",
      );
    }
    return graph.follow(edge, [...path, ...steps], below);
  };
  if (json.midi) addNoteRules(base, json.midi);
  add(base, "initialDelay", json.initialDelayMs, json.initialDelayRangesMs, 1000);
  if (json.type === "sound" || json.type === "timed-silence") {
    route(library, base, json, path, "sfxRoutes");
    if (json.voiceLimit) setLimit(base, json.voiceLimit);
  }
  switch (json.type) {
    case "sound":
      return readSound(library, base, json, path, above);
    case "timed-silence": {
      const source = generator(
        library,
        { type: "silence", duration: json.durationMs / 1000, rtpcCurves: [] },
        path,
      );
      return { ...base, kind: "sound", source, loops: { value: 1 } };
    }
    case "random":
    case "sequence":
      return readPlaylist(base, json, follow);
    case "switch":
      return readSwitch(library, base, json, path, follow);
    case "mixer":
      graph.belowMixers.set(base.id, { ...below, trail: [] });
      return { ...base, kind: "actorMixer", children: [] };
    case "silence":
      return { ...base, kind: "blend", children: [], tracks: [], continuous: false };
    default:
      return readBlend(library, base, json, path, follow);
  }
}
