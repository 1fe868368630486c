import type {
  BlendContainer,
  BlendTrack,
  NodeBase,
  RandomSequenceContainer,
  SwitchContainer,
} from "../../model/nodes.ts";
import { traitsOf } from "../../model/properties.ts";
import type { Id } from "../../model/values.ts";
import { randomContainer } from "./edges.ts";
import { idOf } from "./ids.ts";
import { inputOf, rtpcOf } from "./inputs.ts";
import { entriesOf, type Entry, type Library } from "./library.ts";
import type { JsonPath } from "./problems.ts";
import type { EdgeJson, NodeOf } from "./schema/nodes.ts";
import { curveOf, randomised, seconds } from "./units.ts";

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

export type Follow = (edge: EdgeJson, ...steps: JsonPath) => Id;

export function readPlaylist(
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
      : {
          order: "sequence",
          playsOnce: !json.loop && !continuous,
          reversesAtEnd: json.reversesAtEnd,
        }),
    globalHistory: json.scope === "global",
    ...(continuous && {
      continuous: true,
      loops: randomised(continuous.loopCount, continuous.loopCountRange),
      resetsOnPlay: continuous.resetPlaylistEachPlay,
      transition: TRANSITIONS[continuous.transition],
      transitionDuration: seconds(continuous.transitionMs, continuous.transitionRangeMs),
    }),
  };
}

/** A child of a container, by its ID in the library and that of its copy there. */
interface Played {
  listed: Id;
  node: Id;
}

function checkChildren(
  { problems }: Library,
  named: Map<Id, Entry<unknown>>,
  children: Id[],
): void {
  for (const [id, { path }] of named) {
    if (!children.includes(id))
      problems.error("ERR_MISSING_REFERENCE", path, "is not one of the container's children.");
  }
}

export function readSwitch(
  library: Library,
  base: NodeBase,
  json: NodeOf<"switch">,
  path: JsonPath,
  follow: Follow,
): SwitchContainer {
  const group = library.syncs.group(json.scope, json.group);
  const played = (edge: EdgeJson, ...steps: JsonPath): Played => ({
    listed: idOf(edge.nodeId),
    node: follow(edge, ...steps),
  });
  const cases = entriesOf(json.cases).map(([name, given]) => ({
    value: library.syncs.value(group, name),
    plays: Array.isArray(given)
      ? given.map((edge, index) => played(edge, "cases", name, index))
      : [played(given, "cases", name)],
  }));
  if (new Set(cases.map(({ value }) => value)).size < cases.length) {
    library.problems.error(
      "ERR_DUPLICATE",
      [...path, "cases"],
      "names one value twice: names ignore case.",
    );
  }
  // No value has the ID 0, so only the default leads to this case.
  if (json.default) cases.push({ value: 0, plays: [played(json.default, "default")] });

  const fades = library.index(json.continuous?.transitions ?? {}, [
    ...path,
    "continuous",
    "transitions",
  ]);
  const children = new Map(
    cases.flatMap(({ plays }) => plays).map(({ node, listed }) => [node, listed]),
  );
  const settings = library.index(json.childSettings, [...path, "childSettings"]);
  checkChildren(library, settings, [...children.values()]);
  return {
    ...base,
    kind: "switch",
    group,
    defaultValue: 0,
    continuous: json.continuous !== undefined,
    cases: cases.map(({ value, plays }) => ({ value, nodes: plays.map(({ node }) => node) })),
    children: [...children.keys()],
    childSettings: [...children].map(([node, listed]) => {
      const [fade, own] = [fades.get(listed)?.json, settings.get(listed)?.json];
      return {
        node,
        firstOnly: own?.firstOnly ?? false,
        continuesAcrossChanges: own?.continuesAcrossChanges ?? false,
        playsToEnd: own?.playsToEnd ?? false,
        fadeIn: (fade?.fadeInMs ?? 0) / 1000,
        fadeOut: (fade?.fadeOutMs ?? 0) / 1000,
      };
    }),
  };
}

export function readBlend(
  library: Library,
  base: NodeBase,
  json: NodeOf<"parallel" | "blend">,
  path: JsonPath,
  follow: Follow,
): BlendContainer {
  const children = json.children.map((edge, index) => follow(edge, "children", index));
  const listed = json.children.map(({ nodeId }) => idOf(nodeId));
  const tracks = json.tracks.map((track, index): BlendTrack => {
    const at = [...path, "tracks", index];
    const members = library.index(track.children, [...at, "children"]);
    checkChildren(library, members, listed);
    return {
      id: idOf(`track ${index} of ${base.id}`),
      crossfade: track.crossfade && inputOf(library, track.crossfade, [...at, "crossfade"]),
      rtpcs: track.rtpcCurves.flatMap((given, place) => {
        const { property } = given;
        const effect = {
          property,
          accumulation: traitsOf(property)!.accumulation,
          curve: curveOf(given),
        };
        return rtpcOf(library, given, effect, [...at, "rtpcCurves", place]);
      }),
      children: children.flatMap((node, place) => {
        const member = members.get(listed[place]);
        const gain = (member?.json ?? []).map(({ x, gain: y, interpolation: shape }) => ({
          x,
          y,
          shape,
        }));
        return member ? [{ node, gain }] : [];
      }),
    };
  });
  return { ...base, kind: "blend", children, tracks, continuous: json.continuous };
}
