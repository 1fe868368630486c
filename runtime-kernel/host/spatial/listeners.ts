import unit from "#unit/listeners/listeners";
import { MAX_GAIN } from "../../link/protocol.ts";
import { BOOLEAN, check, checkList, numberFrom } from "../checks.ts";
import { AUDIO, EMITTER, LISTENER, ofSameEngine } from "../handle-rules.ts";
import { Poster, type Audio, type Emitter } from "../handles.ts";

/** @internal */
export type ListenerChange =
  | [name: "create" | "dispose", listener: number]
  | [name: "defaults", listeners: number[]]
  | [name: "choose", emitter: number, listeners: number[] | null]
  | [name: "seat", listener: number, spatialised: boolean, gains: readonly number[]];

function send(target: Poster, ...change: ListenerChange): void {
  target.send([unit, ...change]);
}

/** A further place from which the game is heard. Its buses follow the values that are set on it. */
export class Listener extends Poster {
  readonly kind = "listener";

  /** Takes it out of every list of listeners. */
  dispose(): void {
    if (this.disposed) return;
    send(this, "dispose", this.id);
    this.session.forgetEmitter(this.id);
    this.disposed = true;
  }
}

/** Makes a listener beside `audio`, the first. It hears only its own posts until a list names it. */
export function createListener(audio: Audio): Listener {
  check("createListener", "audio", audio, AUDIO);
  const { session } = audio;
  const listener = new Listener(session, ++session.lastId);
  // Inside `at` too it exists at once, since the game has it at once.
  session.sendAt(undefined, [unit, "create", listener.id]);
  return listener;
}

function idsOf(call: string, target: Poster, listeners: readonly (Audio | Listener)[]): number[] {
  checkList(call, "listeners", listeners, ofSameEngine(target, LISTENER));
  return [...new Set(listeners.map(({ id }) => id))];
}

/** Says who hears each emitter that has no listeners of its own: `[audio]` until this is called. */
export function setDefaultListeners(audio: Audio, listeners: readonly (Audio | Listener)[]): void {
  check("setDefaultListeners", "audio", audio, AUDIO);
  send(audio, "defaults", idsOf("setDefaultListeners", audio, listeners));
}

/** Says who hears an emitter, with what is playing on it. Null goes back to the default listeners. */
export function setListeners(
  emitter: Emitter,
  listeners: readonly (Audio | Listener)[] | null,
): void {
  check("setListeners", "emitter", emitter, EMITTER);
  const ids = listeners === null ? null : idsOf("setListeners", emitter, listeners);
  send(emitter, "choose", emitter.id, ids);
}

/**
 * Whether a listener's 3D sounds are panned by direction, and a gain for them in each speaker, in
 * the output's order. `false, [1, 0]` keeps a player to the left of a split screen.
 */
export function setListenerSpatialisation(
  listener: Audio | Listener,
  spatialised: boolean,
  gains: readonly number[] = [],
): void {
  const call = "setListenerSpatialisation";
  check(call, "listener", listener, LISTENER);
  check(call, "spatialised", spatialised, BOOLEAN);
  checkList(call, "gains", gains, numberFrom(0, MAX_GAIN));
  send(listener, "seat", listener.id, spatialised, [...gains]);
}
