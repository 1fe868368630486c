import type { ActionProperty } from "../../../model/events.ts";
import { run, type CodeTable } from "./properties.ts";

/** The Set and Reset codes of each property. */
export const PROPERTY_ACTIONS: { property: ActionProperty; set: number; reset: number }[] = [
  { property: "pitch", set: 0x08, reset: 0x09 },
  { property: "volume", set: 0x0a, reset: 0x0b },
  { property: "busVolume", set: 0x0c, reset: 0x0d },
  { property: "lowPass", set: 0x0e, reset: 0x0f },
  { property: "highPass", set: 0x20, reset: 0x30 },
];

const COMMON = {
  ...run(0x01, "stop", "pause", "resume", "play"),
  ...run(0x06, "mute", "unmute"),
  ...run(0x10, "enableStates", "disableStates", "setState", "setParameter", "resetParameter"),
  ...run(0x19, "setSwitch"),
  ...run(0x1e, "seek", "releaseEnvelope"),
  ...run(0x21, "postEvent", "resetPlaylist"),
  ...run(0x31, "setEffect", "resetEffect"),
};

const CODES_135 = {
  ...COMMON,
  ...run(0x1a, "bypassMask", "resetBypassMask", "break", "trigger"),
};

const CODES_150 = {
  ...COMMON,
  ...run(0x1a, "break", "trigger"),
  ...run(0x33, "bypassSlot", "resetBypassSlot", "bypassAll", "resetBypassAll", "resetEveryBypass"),
};

export type ActionName = NonNullable<(typeof CODES_135 | typeof CODES_150)[number]>;

/** Wwise writes this in place of an action that has nothing to do. */
export const NO_OPERATION = 0x40;

/** By the high byte of an action's type. */
export function actionCodes(version: number): CodeTable<ActionName> {
  return version <= 145 ? CODES_135 : CODES_150;
}
