import { compareAttenuation } from "./authored-curves.ts";
import * as events from "./authored-events.ts";
import * as music from "./authored-music.ts";
import * as nodes from "./authored-nodes.ts";
import { readProject } from "./authored-project.ts";
import { readObjects } from "./bank-sets.ts";

const { compareMixable } = nodes;

/** By a project's tag: where the model keeps such objects, and what to compare. */
const COMPARISONS = {
  Sound: ["nodes", compareMixable, nodes.compareSound],
  ActorMixer: ["nodes", compareMixable],
  PropertyContainer: ["nodes", compareMixable],
  RandomSequenceContainer: ["nodes", compareMixable, nodes.compareRandomSequence],
  SwitchContainer: ["nodes", compareMixable, nodes.compareSwitch],
  BlendContainer: ["nodes", compareMixable, nodes.compareBlend],
  MusicTrack: ["nodes", compareMixable, music.compareTrack],
  MusicSegment: ["nodes", compareMixable, music.compareMeter, music.compareSegment],
  MusicSwitchContainer: ["nodes", compareMixable, music.compareMeter, music.compareRules],
  MusicPlaylistContainer: [
    "nodes",
    compareMixable,
    music.compareMeter,
    music.compareRules,
    music.comparePlaylist,
  ],
  Bus: ["buses", compareMixable, nodes.compareBus],
  AuxBus: ["buses", compareMixable],
  Attenuation: ["attenuations", compareAttenuation],
  Event: ["events", events.compareEvent],
  GameParameter: ["parameters", events.compareParameter],
  StateGroup: ["stateGroups", events.compareStateGroup],
  ModulatorLfo: ["modulators", events.compareModulator],
  ModulatorEnvelope: ["modulators", events.compareModulator],
};

/** Equal but for the rounding of a 32-bit float, or of the five decimals that a project keeps. */
function same(typed, read) {
  if (typeof typed === "number" && typeof read === "number") {
    return Math.abs(typed - read) <= Math.max(1e-5, Math.abs(typed) * 2 ** -22);
  }
  if (typeof typed !== "object" || typeof read !== "object") return typed === read;
  return Object.keys({ ...typed, ...read }).every((key) => same(typed[key], read[key]));
}

/** Each value of each object that both the project and the banks hold. */
export function compareWithProject(set) {
  const objects = readObjects(set);
  const results = [];
  for (const element of readProject(set)) {
    const [home, ...comparisons] = COMPARISONS[element.tag] ?? [];
    const read = objects[home]?.get(element.id);
    if (!read) continue;
    const check = (what, typed, value) =>
      results.push({ object: element.name, what, typed, read: value, agrees: same(typed, value) });
    for (const compare of comparisons) compare(check, element, read);
  }
  return results;
}
