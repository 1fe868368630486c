import type { Event } from "../../model/events.ts";
import type { PlaylistItem } from "../../model/music.ts";
import type { Node } from "../../model/nodes.ts";
import { storedValue } from "../../model/properties.ts";
import type { Curve, Id } from "../../model/values.ts";
import { isInstrument, targetOf } from "../analysis/midi.ts";
import {
  attenuationOf,
  distanceCurve,
  isSpatialised,
  maxDistanceOf,
  positionerOf,
} from "../analysis/positioning.ts";
import { actionsOf, stoppersOf } from "../analysis/stoppers.ts";
import { isVaried } from "../analysis/varied.ts";
import type { Declaration } from "../code/expression.ts";
import type { Lowering } from "../lowering.ts";
import { reachOf, referencesOf } from "./support.ts";

/** At or below this level in dB, a curve has ended in silence. */
const SILENCE = -96;

/** A list in parts that may overlap. Events share parts, which keeps a title's facts linear. */
export type PartedList = (readonly string[])[];

interface Reach {
  is3d: boolean;
  /** The largest max distance of its sounds; null if none has a distance curve. */
  radius: number | null;
  /** Nothing that it plays is heard beyond the radius. */
  silentBeyondRadius: boolean;
}

/** What a game can know of an event without loading it. */
export interface Facts extends Reach {
  /** Files of `media/`. */
  media: PartedList;
  /** The names of events. */
  stoppedBy: PartedList;
  /** It plays something that was authored to take MIDI notes. */
  instrument: boolean;
}

function segmentsOf({ segment, items }: PlaylistItem): Id[] {
  return [segment ?? 0, ...items.flatMap(segmentsOf)];
}

function playedBy(lowering: Lowering, event: Event | undefined): Id[] {
  const actions = event ? actionsOf(lowering, event) : [];
  return actions.flatMap((action) => (action.kind === "play" ? [action.node] : []));
}

/** The nodes that a node can start. */
function startedBy(lowering: Lowering, node: Node): Id[] {
  switch (node.kind) {
    case "sound":
    case "actorMixer":
      return [];
    case "musicTrack":
      return node.clips.flatMap(({ event, source }) =>
        source?.kind === "midi"
          ? targetOf(lowering, node)
          : playedBy(lowering, lowering.title.events.get(event ?? 0)),
      );
    default:
      return [
        ...node.children,
        ...("stingers" in node ? node.stingers.map(({ segment }) => segment) : []),
        ...("rules" in node ? node.rules.map(({ bridge }) => bridge?.segment ?? 0) : []),
        ...("root" in node && node.root ? segmentsOf(node.root) : []),
      ];
  }
}

function leavesUnder(lowering: Lowering, root: Id): Node[] {
  const reached = new Set([root]);
  const leaves = [];
  for (const id of reached) {
    const node = lowering.title.nodes.get(id);
    if (node?.kind === "sound" || node?.kind === "musicTrack") leaves.push(node);
    for (const next of node ? startedBy(lowering, node) : []) reached.add(next);
  }
  return leaves;
}

function endsSilent(curve: Curve | undefined): boolean {
  const y = curve?.points.at(-1)!.y ?? 0;
  return curve?.scaling === "decibels" ? 1 + y <= 10 ** (SILENCE / 20) : y <= SILENCE;
}

function reachOfLeaf(lowering: Lowering, leaf: Node): Reach {
  const owner = positionerOf(lowering, leaf);
  const attenuation = owner && attenuationOf(lowering, owner);
  if (!owner || !attenuation) {
    return { is3d: !!owner && isSpatialised(owner), radius: null, silentBeyondRadius: false };
  }
  const usesUserSends = lowering.overrider(leaf, "userSends")?.userSends?.some(Boolean);
  const usesGameSends = lowering.overrider(leaf, "usesGameSends")?.usesGameSends;
  return {
    is3d: true,
    radius: maxDistanceOf(attenuation) * storedValue(owner, "attenuationScale") || null,
    silentBeyondRadius:
      endsSilent(distanceCurve(attenuation, "dryVolume")) &&
      (!usesUserSends || endsSilent(distanceCurve(attenuation, "userSendVolume"))) &&
      (!usesGameSends || endsSilent(distanceCurve(attenuation, "gameSendVolume"))) &&
      !owner.positioning!.automation &&
      !isVaried(owner, "attenuationEnabled") &&
      !isVaried(owner, "attenuationScale"),
  };
}

function widest(reaches: Reach[]): Reach {
  const radii = reaches.flatMap(({ radius }) => radius ?? []);
  return {
    is3d: reaches.some(({ is3d }) => is3d),
    radius: radii.length ? +radii.reduce((a, b) => Math.max(a, b)).toPrecision(7) : null,
    silentBeyondRadius: radii.length > 0 && reaches.every((reach) => reach.silentBeyondRadius),
  };
}

function filesUnder(lowering: Lowering, root: Declaration): string[] {
  return lowering.memo(`filesUnder:${root.head.role}:${root.head.id}`, () => {
    const files = [...reachOf(root).declarations].flatMap(({ meaning }) => meaning.files ?? []);
    return [...new Set(files)].sort();
  });
}

/** Call it only once lowering has finished. */
export function factsOf(lowering: Lowering, event: Event, declaration: Declaration): Facts {
  const plays = playedBy(lowering, event).map((id) =>
    lowering.memo(`facts:${id}`, () => {
      const leaves = leavesUnder(lowering, id);
      return {
        ...widest(leaves.map((leaf) => reachOfLeaf(lowering, leaf))),
        sounds: leaves.length > 0,
        stoppedBy: [...new Set(leaves.flatMap((leaf) => stoppersOf(lowering, leaf)))],
      };
    }),
  );
  const media = referencesOf(declaration).references.map((root) => filesUnder(lowering, root));
  return {
    ...widest(plays.filter(({ sounds }) => sounds)),
    instrument: playedBy(lowering, event).some((id) => isInstrument(lowering, id)),
    media: [...new Set(media)].filter((files) => files.length),
    stoppedBy: [...new Set(plays.flatMap(({ stoppedBy }) => stoppedBy))],
  };
}
