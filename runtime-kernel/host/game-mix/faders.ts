import unit from "#unit/game-mix/fader";
import type { Bus } from "../../link/records.ts";
import type { Audio, Playing } from "../handles.ts";
import { checkedBus, placeOf, type Mixable, type Place } from "./place.ts";

export type RampCurve = "linear" | "exponential" | "logarithmic";

export interface RampOptions {
  /** By default 0.01, or no time at all where nothing is sounding. */
  readonly seconds?: number;
  /** "linear" by default. "exponential" is even in dB, which suits fades. */
  readonly curve?: RampCurve;
}

/** @internal */
export type Control = "gain" | "audible" | "balance";

/** 100 dB, so that no product of levels overflows. */
const MAX_GAIN = 1e5;

function move(
  target: Mixable,
  place: Place,
  control: Control,
  value: number,
  { seconds, curve = "linear" }: RampOptions = {},
): void {
  if (!["linear", "exponential", "logarithmic"].includes(curve)) {
    throw new RangeError(`A ramp is "linear", "exponential" or "logarithmic", not "${curve}".`);
  }
  if (!Number.isFinite(value)) return;
  const [low, high] = control === "balance" ? [-1, 1] : [0, MAX_GAIN];
  const ramp = { seconds: Number.isFinite(seconds) ? seconds : undefined, curve };
  // The faders cannot join a block that has begun, so they are put in ahead of a timed change.
  if ((target.session.time ?? (target as Playing).time) !== undefined) {
    target.session.sendAt(undefined, [unit]);
  }
  target.send([unit, place, control, Math.min(Math.max(value, low), high), ramp]);
}

/** Sets a gain, where 1 is unchanged, over what the title authors. One not finite is ignored. */
export function setVolume(target: Mixable, volume: number, ramp?: RampOptions): void {
  move(target, placeOf(target), "gain", volume, ramp);
}

/** From -1, left, to 1, right. A value that is not finite is ignored. */
export function setPan(target: Mixable, pan: number, ramp?: RampOptions): void {
  move(target, placeOf(target), "balance", pan, ramp);
}

/** Silences without stopping anything, and without forgetting the volume. */
export function setMuted(target: Mixable, muted: boolean, ramp?: RampOptions): void {
  move(target, placeOf(target), "audible", muted ? 0 : 1, ramp);
}

/** `setVolume` for all that a bus carries, and all that is sent from under it. */
export function setBusVolume(audio: Audio, bus: Bus, volume: number, ramp?: RampOptions): void {
  move(audio, { bus: checkedBus(bus) }, "gain", volume, ramp);
}

export function setBusPan(audio: Audio, bus: Bus, pan: number, ramp?: RampOptions): void {
  move(audio, { bus: checkedBus(bus) }, "balance", pan, ramp);
}

export function setBusMuted(audio: Audio, bus: Bus, muted: boolean, ramp?: RampOptions): void {
  move(audio, { bus: checkedBus(bus) }, "audible", muted ? 0 : 1, ramp);
}
