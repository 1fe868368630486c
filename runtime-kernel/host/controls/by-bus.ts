import unit from "#unit/controls/by-bus";
import type { Bus } from "../../link/records.ts";
import { BOOLEAN, check, checkOptions, SECONDS, type Rules } from "../checks.ts";
import { AUDIO } from "../handle-rules.ts";
import type { Audio } from "../handles.ts";
import { BUS, CURVE } from "../record-rules.ts";
import { fadeOf, type FadeOptions } from "./selection.ts";

export type BusFadeOptions = Omit<FadeOptions, "event">;

export interface BusResumeOptions extends BusFadeOptions {
  /** Undoes every `pauseBus`, and not only one. */
  all?: boolean;
}

function checkCall(call: string, audio: Audio, bus: Bus, options: object, more = {}): void {
  const rules: Rules<BusFadeOptions> = { fade: SECONDS, curve: CURVE, ...more };
  check(call, "audio", audio, AUDIO);
  check(call, "bus", bus, BUS);
  checkOptions(call, options, rules);
}

/**
 * Pauses what the posts so far play through a bus or one under it, timed posts included. Later
 * posts play. Pauses stack.
 */
export function pauseBus(audio: Audio, bus: Bus, options: BusFadeOptions = {}): void {
  checkCall("pauseBus", audio, bus, options);
  audio.session.send([unit, "pause", bus, fadeOf(options)]);
}

/** Undoes one `pauseBus` for a bus and those under it, on whichever bus that was called. */
export function resumeBus(audio: Audio, bus: Bus, options: BusResumeOptions = {}): void {
  checkCall("resumeBus", audio, bus, options, { all: BOOLEAN });
  audio.session.send([unit, "resume", bus, fadeOf(options), !!options.all]);
}

/** Ends what the posts so far play through a bus or one under it, timed posts included. */
export function stopBus(audio: Audio, bus: Bus, options: BusFadeOptions = {}): void {
  checkCall("stopBus", audio, bus, options);
  const { session } = audio;
  // As with `stop`, a timed one is a step of a schedule, and spares the steps after it.
  session.send([unit, "stop", bus, fadeOf(options), session.time !== undefined]);
}
