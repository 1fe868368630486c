import type { DialogueEvent, Event } from "../../../model/events.ts";
import type { Node } from "../../../model/nodes.ts";
import type { Authored } from "../document/authored.ts";
import type { Reading } from "../reading.ts";
import { readAction } from "./action.ts";
import { readBlend } from "./blend.ts";
import { readParentBase, readRandomSequence, readSwitch } from "./containers.ts";
import { readDecisionTree } from "./decision-tree.ts";
import { readMusicTrack } from "./music-track.ts";
import { readMusicPlaylist, readMusicSegment, readMusicSwitch } from "./music.ts";
import { readSound } from "./sound.ts";

function readActorMixer(reading: Reading, node: Authored): Node {
  return { kind: "actorMixer", ...readParentBase(reading, node) };
}

/** By tag. */
export const NODE_READERS = new Map<string, (reading: Reading, node: Authored) => Node>([
  ["Sound", readSound],
  ["ActorMixer", readActorMixer],
  ["PropertyContainer", readActorMixer],
  ["RandomSequenceContainer", readRandomSequence],
  ["SwitchContainer", readSwitch],
  ["BlendContainer", readBlend],
  ["MusicSegment", readMusicSegment],
  ["MusicTrack", readMusicTrack],
  ["MusicPlaylistContainer", readMusicPlaylist],
  ["MusicSwitchContainer", readMusicSwitch],
]);

export function readEvent(reading: Reading, event: Authored): Event {
  const limit = {
    global: !event.flag("LimitScope"),
    instances: event.number("InstanceLimit"),
    cooldown: event.number("CooldownTime"),
  };
  return {
    id: event.id,
    banks: reading.banks,
    actions: event.children().flatMap((action) => readAction(reading, action)),
    missingActions: [],
    ...((limit.instances > 0 || limit.cooldown > 0) && { limit }),
  };
}

export function readDialogueEvent(reading: Reading, event: Authored): DialogueEvent {
  return {
    id: event.id,
    banks: reading.banks,
    probability: event.number("Probability"),
    tree: readDecisionTree(event),
  };
}
