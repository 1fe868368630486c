import type { ActionProperty } from "../../../model/events.ts";

export type ActionName =
  | "play"
  | "postEvent"
  | "trigger"
  | "setState"
  | "setSwitch"
  | "setParameter"
  | "resetParameter"
  | "stop"
  | "pause"
  | "resume"
  | "break"
  | "seek"
  | "mute"
  | "unmute"
  | "releaseEnvelope"
  | "resetPlaylist"
  | "enableStates"
  | "disableStates"
  | "setProperty"
  | "resetProperty"
  | "setEffect"
  | "resetEffect"
  | "bypassEffect"
  | "resetBypass";

export interface ActionType {
  kind: ActionName;
  /** It has no target, and reaches all but its exceptions. */
  all?: boolean;
  /** The model's name, and that of the action's own property which holds the value. */
  property?: [ActionProperty, string];
  /** Before Wwise 2023.1, an action had a box to tick for each slot. */
  slots?: "ticked" | "one" | "all" | "every";
  bypassed?: boolean;
}

/** An action, and its form for all objects. */
function pair(one: number, all: number, type: ActionType): Record<number, ActionType> {
  return { [one]: type, [all]: { ...type, all: true } };
}

function changes(
  set: number,
  reset: number,
  ...property: [ActionProperty, string]
): Record<number, ActionType> {
  return {
    [set]: { kind: "setProperty", property },
    ...pair(reset, reset + 1, { kind: "resetProperty", property }),
  };
}

/** By the `ActionType` property. */
export const ACTION_TYPES: Partial<Record<number, ActionType>> = {
  1: { kind: "play" },
  ...pair(2, 3, { kind: "stop" }),
  4: { kind: "mute" },
  ...pair(5, 6, { kind: "unmute" }),
  ...pair(7, 8, { kind: "pause" }),
  ...pair(9, 10, { kind: "resume" }),
  ...changes(11, 14, "busVolume", "Volume"),
  ...changes(12, 16, "volume", "Volume"),
  ...changes(13, 18, "pitch", "Pitch"),
  20: { kind: "enableStates" },
  21: { kind: "disableStates" },
  22: { kind: "setState" },
  23: { kind: "setSwitch" },
  24: { kind: "bypassEffect", slots: "ticked", bypassed: true },
  25: { kind: "bypassEffect", slots: "ticked", bypassed: false },
  ...changes(26, 27, "lowPass", "Lowpass"),
  ...changes(29, 30, "highPass", "Highpass"),
  ...pair(32, 33, { kind: "resetBypass", slots: "ticked" }),
  34: { kind: "break" },
  35: { kind: "trigger" },
  ...pair(36, 37, { kind: "seek" }),
  38: { kind: "setParameter" },
  39: { kind: "resetParameter" },
  40: { kind: "releaseEnvelope" },
  41: { kind: "postEvent" },
  42: { kind: "resetPlaylist" },
  43: { kind: "setEffect" },
  ...pair(44, 45, { kind: "resetEffect" }),
  50: { kind: "bypassEffect", slots: "one" },
  ...pair(51, 52, { kind: "resetBypass", slots: "one" }),
  53: { kind: "bypassEffect", slots: "all" },
  ...pair(54, 55, { kind: "resetBypass", slots: "all" }),
  ...pair(56, 57, { kind: "resetBypass", slots: "every" }),
};
