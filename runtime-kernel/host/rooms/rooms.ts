import unit from "#unit/rooms/build";
import type { Bus, Event } from "../../link/records.ts";
import type { Shape } from "../../link/spatial/shapes.ts";
import { check, checkOptions, numberFrom } from "../checks.ts";
import { AUDIO } from "../handle-rules.ts";
import type { Audio, Emitter, Playing } from "../handles.ts";
import { MAX_GAIN } from "../numbers.ts";
import { BUS, EVENT } from "../record-rules.ts";
import { checkedShape } from "./shapes.ts";

const TONE_FADE_SECONDS = 0.1;

export interface RoomOptions {
  /** The aux bus of its reverb, which the sounds in it feed if they use game-defined sends. */
  readonly bus?: Bus;
  /** The linear gain of those sends: 1 by default. */
  readonly level?: number;
  /** How much its walls stop, from 0 to 1, the default. */
  readonly transmissionLoss?: number;
  /** An event that fills it, and plays until it is disposed of. */
  readonly tone?: Event;
}

export class Room {
  /** What is posted on it fills the room, as the tone does. */
  readonly emitter: Emitter;
  readonly #tone?: Playing;

  /** @internal */
  constructor(emitter: Emitter, tone?: Playing) {
    this.emitter = emitter;
    this.#tone = tone;
  }

  /** Removes it and its portals, and fades out its tone. Its reverb rings on. */
  dispose(): void {
    const { emitter } = this;
    this.#tone?.stop(TONE_FADE_SECONDS);
    emitter.session.send([unit, emitter.id, "remove"]);
    emitter.dispose();
  }
}

/** Walls round a shape. Emitters and listeners are found in it by their positions. */
export function createRoom(audio: Audio, shape: Shape, options: RoomOptions = {}): Room {
  const call = "createRoom";
  check(call, "audio", audio, AUDIO);
  const solid = checkedShape(call, "shape", shape);
  checkOptions(call, options, {
    bus: BUS,
    level: numberFrom(0, MAX_GAIN),
    transmissionLoss: numberFrom(0, 1),
    tone: EVENT,
  });
  const { bus = null, level = 1, transmissionLoss = 1, tone } = options;
  const emitter = audio.emitter();
  emitter.send([unit, emitter.id, "room", solid, transmissionLoss * 100, bus, level]);
  return new Room(emitter, tone && emitter.post(tone));
}
