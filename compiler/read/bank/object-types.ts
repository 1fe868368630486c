import { isDeepStrictEqual } from "node:util";
import type { Node } from "../../model/nodes.ts";
import type { Modulator } from "../../model/plugins.ts";
import type { Id } from "../../model/values.ts";
import type { Context } from "./context.ts";
import { Malformed, type Cursor } from "./cursor.ts";
import type { Layout } from "./layout.ts";
import { readAction } from "./objects/action.ts";
import { readAttenuation } from "./objects/attenuation.ts";
import { readBus } from "./objects/bus.ts";
import {
  readActorMixer,
  readBlend,
  readMotionNode,
  readRandomSequence,
  readSound,
  readSwitch,
} from "./objects/containers.ts";
import { readDialogueEvent, readEvent } from "./objects/events.ts";
import { readMusicTrack } from "./objects/music-track.ts";
import { readMusicPlaylist, readMusicSegment, readMusicSwitch } from "./objects/music.ts";
import { readDevice, readModulator, readPlugin } from "./objects/plugins.ts";
import { readStateValues } from "./parts/controls.ts";

type Reader<Result> = (cursor: Cursor, context: Context, id: Id) => Result;

export interface ObjectType {
  kind: string;
  /** Reads an object to its exact end, and only then keeps it. */
  load: Reader<void>;
}

function objectType<Result>(
  kind: string,
  read: Reader<Result>,
  home: (context: Context) => Map<Id, Result>,
): ObjectType {
  function load(cursor: Cursor, context: Context, id: Id): void {
    const object = read(cursor, context, id);
    cursor.expectEnd();
    const objects = home(context);
    if (!objects.has(id)) objects.set(id, object);
    else if (!isDeepStrictEqual(objects.get(id), object)) {
      throw new Malformed("a different object earlier in the bank has its ID");
    }
  }
  return { kind, load };
}

function node(kind: Node["kind"], read: Reader<Node>): ObjectType {
  return objectType(kind, read, ({ contents }) => contents.nodes);
}

function bus(kind: "bus" | "auxBus"): ObjectType {
  return objectType(
    kind,
    (cursor, context, id) => readBus(cursor, context, id, kind),
    ({ contents }) => contents.buses,
  );
}

function modulator(kind: Modulator["kind"]): ObjectType {
  return objectType(
    "modulator",
    (cursor, context, id) => readModulator(cursor, context, id, kind),
    ({ contents }) => contents.modulators,
  );
}

const effect = objectType("effect", readPlugin, ({ contents }) => contents.plugins);

const sidechainMix: ObjectType = {
  kind: "sidechainMix",
  load(cursor, { contents }, id) {
    cursor.skip(4); // Its ID again.
    contents.sidechainMixes.set(id, cursor.u32());
    cursor.expectEnd();
  },
};

/** Motion drove a controller's rumble. A node of it is kept, empty, since events play it. */
const motionBus: ObjectType = {
  kind: "motionBus",
  load: (cursor) => cursor.skip(cursor.remaining),
};
const motionNode = objectType("motionNode", readMotionNode, ({ contents }) => contents.nodes);
const FIRST_MOTION_TYPE = 16;

const OBJECT_TYPES: Partial<Record<number, ObjectType>> = {
  1: objectType("state", readStateValues, ({ states }) => states),
  2: node("sound", readSound),
  3: objectType("action", readAction, ({ actions }) => actions),
  4: objectType("event", readEvent, ({ contents }) => contents.events),
  5: node("randomSequence", readRandomSequence),
  6: node("switch", readSwitch),
  7: node("actorMixer", readActorMixer),
  8: bus("bus"),
  9: node("blend", readBlend),
  10: node("musicSegment", readMusicSegment),
  11: node("musicTrack", readMusicTrack),
  12: node("musicSwitch", readMusicSwitch),
  13: node("musicPlaylist", readMusicPlaylist),
  14: objectType("attenuation", readAttenuation, ({ contents }) => contents.attenuations),
  15: objectType("dialogueEvent", readDialogueEvent, ({ contents }) => contents.dialogueEvents),
  16: effect,
  17: effect,
  18: bus("auxBus"),
  19: modulator("lfo"),
  20: modulator("envelope"),
  21: objectType("device", readDevice, ({ contents }) => contents.devices),
  22: modulator("time"),
  23: sidechainMix,
};

export function objectTypeOf(stored: number, { has }: Layout): ObjectType | undefined {
  if (has.noMotionObjects || stored < FIRST_MOTION_TYPE) return OBJECT_TYPES[stored];
  const motionTypes = [motionBus, motionNode];
  return motionTypes[stored - FIRST_MOTION_TYPE] ?? OBJECT_TYPES[stored - motionTypes.length];
}
