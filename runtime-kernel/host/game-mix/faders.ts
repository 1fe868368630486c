import unit from "#unit/game-mix/fader";
import type { Bus } from "../../link/records.ts";
import { BOOLEAN, check, checkOptions, oneOf, SECONDS, type Rules } from "../checks.ts";
import { AUDIO, TARGET } from "../handle-rules.ts";
import type { Audio, Playing } from "../handles.ts";
import { isUsable, MAX_GAIN, within } from "../numbers.ts";
import { BUS } from "../record-rules.ts";
import { placeOf, type Mixable, type Place } from "./place.ts";

export type RampCurve = "linear" | "exponential" | "logarithmic";

export interface RampOptions {
  /** By default 0.01, or no time at all where nothing is sounding. */
  readonly seconds?: number;
  /** "linear" by default. "exponential" is even in dB, which suits fades. */
  readonly curve?: RampCurve;
}

/** @internal */
export type Control = "gain" | "audible" | "balance";

function rampRules(): Rules<RampOptions> {
  return {
    seconds: SECONDS,
    curve: oneOf("linear", "exponential", "logarithmic"),
  };
}

/** Where one call acts, once its first arguments have been checked. */
interface Fader {
  readonly call: string;
  readonly target: Mixable;
  readonly place: Place;
}

function faderOf(call: string, target: Mixable): Fader {
  check(call, "target", target, TARGET);
  return { call, target, place: placeOf(target) };
}

function busFaderOf(call: string, audio: Audio, bus: Bus): Fader {
  check(call, "audio", audio, AUDIO);
  check(call, "bus", bus, BUS);
  return { call, target: audio, place: { bus } };
}

function move(
  { call, target, place }: Fader,
  control: Control,
  value: number,
  ramp: RampOptions = {},
): void {
  const { session } = target;
  checkOptions(call, ramp, rampRules(), "ramp");
  if (!isUsable(session, call, control === "balance" ? "pan" : "volume", value)) return;
  // The faders cannot join a block that has begun, so they are put in ahead of a timed change.
  if ((session.time ?? (target as Playing).time) !== undefined) session.sendAt(undefined, [unit]);
  const level = control === "balance" ? within(value, -1, 1) : within(value, 0, MAX_GAIN);
  target.send([unit, place, control, level, { seconds: ramp.seconds, curve: ramp.curve }]);
}

function mute(fader: Fader, muted: boolean, ramp?: RampOptions): void {
  check(fader.call, "muted", muted, BOOLEAN);
  move(fader, "audible", muted ? 0 : 1, ramp);
}

/** Sets a gain from 0 to 16, over what the title authors. One that is not finite is ignored. */
export function setVolume(target: Mixable, volume: number, ramp?: RampOptions): void {
  move(faderOf("setVolume", target), "gain", volume, ramp);
}

/** From -1, left, to 1, right. A value that is not finite is ignored. */
export function setPan(target: Mixable, pan: number, ramp?: RampOptions): void {
  move(faderOf("setPan", target), "balance", pan, ramp);
}

/** Silences without stopping anything, and without forgetting the volume. */
export function setMuted(target: Mixable, muted: boolean, ramp?: RampOptions): void {
  mute(faderOf("setMuted", target), muted, ramp);
}

/** `setVolume` for all that a bus carries, and all that is sent from under it. */
export function setBusVolume(audio: Audio, bus: Bus, volume: number, ramp?: RampOptions): void {
  move(busFaderOf("setBusVolume", audio, bus), "gain", volume, ramp);
}

export function setBusPan(audio: Audio, bus: Bus, pan: number, ramp?: RampOptions): void {
  move(busFaderOf("setBusPan", audio, bus), "balance", pan, ramp);
}

export function setBusMuted(audio: Audio, bus: Bus, muted: boolean, ramp?: RampOptions): void {
  mute(busFaderOf("setBusMuted", audio, bus), muted, ramp);
}
