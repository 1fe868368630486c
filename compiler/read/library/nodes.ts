import type {
  Node,
  NodeBase,
  RandomSequenceContainer,
  Sound,
  Source,
  SwitchContainer,
} from "../../model/nodes.ts";
import type { Id } from "../../model/values.ts";
import { route } from "./carbon/routes.ts";
import { randomContainer } from "./edges.ts";
import type { Above, Graph } from "./graph.ts";
import { idOf } from "./ids.ts";
import { entriesOf, type Entry, type Library } from "./library.ts";
import { addNoteRules } from "./midi.ts";
import { add, setLimit } from "./mixing.ts";
import { addNodeMix } from "./placing.ts";
import { readEffects, readPlugin } from "./plugins.ts";
import type { JsonPath } from "./problems.ts";
import type { PluginJson } from "./schema/effects.ts";
import type { EdgeJson, NodeJson, NodeOf } from "./schema/nodes.ts";
import { seconds } from "./units.ts";

/** The model's weights are Wwise's, of which this is the usual one. */
const USUAL_WEIGHT = 50;

const TRANSITIONS = {
  disabled: "none",
  delay: "delay",
  "trigger-rate": "triggerRate",
  "crossfade-amplitude": "crossfadeAmplitude",
  "crossfade-power": "crossfadePower",
  "sample-accurate": "sampleAccurate",
} as const;

type Follow = (edge: EdgeJson, ...steps: JsonPath) => Id;

function generator(library: Library, json: PluginJson, path: JsonPath): Source {
  const { id, pluginType } = readPlugin(library, json, path);
  return { kind: "plugin", plugin: id, pluginType };
}

function readSound(
  library: Library,
  base: NodeBase,
  json: NodeOf<"sound">,
  path: JsonPath,
  above: Above,
): Sound {
  const { mediaId, source: given, playCount, sourceEffects } = json;
  const refuse = (cause: string): void => {
    if (!library.problems.isDamaged(path)) library.problems.error("ERR_BAD_VALUE", path, cause);
  };
  if (!mediaId === !given) refuse("needs a mediaId or a source, and not both.");
  if (json.loop && playCount) refuse("has both loop and playCount. Remove one.");
  if (json.effects && sourceEffects) refuse("has both effects and sourceEffects. Remove one.");
  if (sourceEffects) base.effects = readEffects(library, sourceEffects, [...path, "sourceEffects"]);
  add(base, "pitch", 1200 * Math.log2(json.playbackRate));
  const media = mediaId ? library.mediaId(mediaId, [...path, "mediaId"]) : 0;
  return {
    ...base,
    kind: "sound",
    source: given
      ? generator(library, given, [...path, "source"])
      : { kind: "media", media, streamed: false },
    loops: { value: playCount ?? ((json.loop ?? above.loops) ? 0 : 1) },
    release: json.release,
  };
}

function readPlaylist(
  base: NodeBase,
  json: NodeOf<"random" | "sequence">,
  follow: Follow,
): RandomSequenceContainer {
  const playlist = json.children.map((edge, index) => ({
    node: follow(edge, "children", index),
    weight: (edge.weight ?? 1) * USUAL_WEIGHT,
  }));
  const { continuous } = json;
  return {
    ...randomContainer(base, playlist),
    ...(json.type === "random"
      ? { order: json.mode, avoidRepeats: json.avoidRepeat }
      : { order: "sequence", playsOnce: !json.loop && !continuous }),
    globalHistory: json.scope === "global",
    ...(continuous && {
      continuous: true,
      loops: { value: continuous.loopCount },
      resetsOnPlay: continuous.resetPlaylistEachPlay,
      transition: TRANSITIONS[continuous.transition],
      transitionDuration: seconds(continuous.transitionMs, continuous.transitionRangeMs),
    }),
  };
}

function readSwitch(
  library: Library,
  base: NodeBase,
  json: NodeOf<"switch">,
  path: JsonPath,
  follow: Follow,
): SwitchContainer {
  const group = library.syncs.group(json.scope, json.group);
  const cases = entriesOf(json.cases).map(([name, edge]) => ({
    value: library.syncs.value(group, name),
    edge,
    node: follow(edge, "cases", name),
  }));
  if (new Set(cases.map(({ value }) => value)).size < cases.length) {
    library.problems.error(
      "ERR_DUPLICATE",
      [...path, "cases"],
      "names one value twice: names ignore case.",
    );
  }
  // No value has the ID 0, so only the default leads to this case.
  if (json.default)
    cases.push({ value: 0, edge: json.default, node: follow(json.default, "default") });

  const fades = library.index(json.continuous?.transitions ?? {}, [
    ...path,
    "continuous",
    "transitions",
  ]);
  const children = new Map(
    cases.map(({ node, edge }) => [node, fades.get(idOf(edge.nodeId))?.json]),
  );
  return {
    ...base,
    kind: "switch",
    group,
    defaultValue: 0,
    continuous: json.continuous !== undefined,
    cases: cases.map(({ value, node }) => ({ value, nodes: [node] })),
    children: [...children.keys()],
    childSettings: [...children].map(([node, fade]) => ({
      node,
      firstOnly: false,
      continuesAcrossChanges: false,
      playsToEnd: false,
      fadeIn: (fade?.fadeInMs ?? 0) / 1000,
      fadeOut: (fade?.fadeOutMs ?? 0) / 1000,
    })),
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
    default: {
      const edges = json.type === "silence" ? [] : json.children;
      const children = edges.map((edge, index) => follow(edge, "children", index));
      return { ...base, kind: "blend", children, tracks: [], continuous: false };
    }
  }
}
