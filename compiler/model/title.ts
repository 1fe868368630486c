import type { Bus, Device } from "./buses.ts";
import type { DialogueEvent, Event } from "./events.ts";
import type { Media, UnusableMedia } from "./media.ts";
import type { MidiSequence } from "./midi.ts";
import type { Descriptions } from "./names.ts";
import type { Attenuation, Node } from "./nodes.ts";
import type { Modulator, Plugin } from "./plugins.ts";
import type { Parameter, Settings, StateGroup, SwitchGroup } from "./syncs.ts";
import type { Id } from "./values.ts";

/** One bank, over all its languages. */
export interface Bank {
  id: Id;
  /** Its name, unique in the title: the key that objects list in `banks`. */
  name: string;
  languages: string[];
}

/** An event or a piece of media that a JSON library put on top of the inputs before it. */
export interface Override {
  kind: "event" | "media";
  id: Id;
  /** As the library gives it. */
  name: string;
  language?: string;
  /** The library's file name. */
  file: string;
  /** False where it was added. */
  replaces: boolean;
}

/** The objects of one bank, or of a whole title. */
export interface Objects {
  events: Map<Id, Event>;
  dialogueEvents: Map<Id, DialogueEvent>;
  nodes: Map<Id, Node>;
  buses: Map<Id, Bus>;
  devices: Map<Id, Device>;
  attenuations: Map<Id, Attenuation>;
  plugins: Map<Id, Plugin>;
  modulators: Map<Id, Modulator>;
  parameters: Map<Id, Parameter>;
  stateGroups: Map<Id, StateGroup>;
  switchGroups: Map<Id, SwitchGroup>;
}

/**
 * Everything that a reader found. References may dangle, as when a bank is absent, but parents and
 * children never form a cycle. Every game sync that anything mentions has an entry.
 */
export interface Title extends Objects {
  banks: Bank[];
  settings: Settings;
  triggers: Set<Id>;
  /** Every language that was read, the default one first. */
  languages: string[];
  /** Every whole piece of audio, whether or not a bank refers to it: one entry a language. */
  media: Map<Id, Media[]>;
  /** By the same IDs as media. */
  midi?: Map<Id, MidiSequence>;
  /** What the metadata calls the MIDI inputs of RTPCs. */
  midiInputNames?: Map<Id, string>;
  unusableMedia: UnusableMedia[];
  descriptions: Descriptions;
  /** Objects with an audible setting that the model cannot hold, by `descriptionKey`. */
  incomplete?: Set<string>;
  overrides?: Override[];
  /** Distinct stored object IDs by kind, as `inspect` prints them. */
  objectCounts: Record<string, number>;
}

export function emptyObjects(): Objects {
  return {
    events: new Map(),
    dialogueEvents: new Map(),
    nodes: new Map(),
    buses: new Map(),
    devices: new Map(),
    attenuations: new Map(),
    plugins: new Map(),
    modulators: new Map(),
    parameters: new Map(),
    stateGroups: new Map(),
    switchGroups: new Map(),
  };
}

/** Wwise's defaults, for a title whose Init bank is absent. */
export function defaultSettings(): Settings {
  return { volumeThreshold: -80, maxVoices: 256, filters: "sum", obstacleCurves: {} };
}
