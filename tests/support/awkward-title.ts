import { samplesOf } from "./rig.ts";

const beep = { samples: samplesOf(100, () => 0.5) };

export const AWKWARD_EVENTS = [
  "two words",
  "two_words",
  "two-words",
  "café",
  "CAFÉ",
  'say "hi"',
  "end */ throw 1; /* @license kept",
  "`${x}`",
  "class",
  "default",
  "undefined",
  "__proto__",
  "then",
  "play",
  "event",
  "Event2",
  "Node",
  "1up",
  "con",
  "../up",
  "爆発",
];

/** A title whose names are all that a designer could type. */
export const awkwardTitle = {
  events: Object.fromEntries(
    AWKWARD_EVENTS.map((name, index) => [name, { name: `sound${index}`, ...beep }]),
  ),
  switches: { Switch: ["new", "__proto__", "a b", "a_b"], switchValue: ["x"] },
  states: { "game state": ["1", "in game"] },
  parameters: { "100%": 1 },
  banks: { Main: {}, "Bank #2": { events: ["class"] }, Bank__2: { events: ["default"] }, bank: {} },
};
