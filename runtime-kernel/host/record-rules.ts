import { isRecord, type Rule } from "./checks.ts";
import { DEVELOPMENT } from "./development.ts";

export const EVENT: Rule = {
  expects: DEVELOPMENT && "one of the generated Events",
  isType: (value) => isRecord(value, "event"),
};
export const LOADABLE: Rule = {
  expects: DEVELOPMENT && "one of the generated Events or Banks",
  isType: (value) => isRecord(value, "event") || isRecord(value, "bank"),
};
export const BUS: Rule = {
  expects: DEVELOPMENT && "one of the generated Buses, or of createBus()",
  isType: (value) => isRecord(value, "bus"),
};
export const PARAMETER: Rule = {
  expects: DEVELOPMENT && "one of the generated Parameters",
  isType: (value) => isRecord(value, "parameter"),
};
export const STATE: Rule = {
  expects: DEVELOPMENT && "a value from the generated States",
  isType: (value) => isRecord(value, "state"),
};
export const SWITCH: Rule = {
  expects: DEVELOPMENT && "a value from the generated Switches",
  isType: (value) => isRecord(value, "switch"),
};
export const TRIGGER: Rule = {
  expects: DEVELOPMENT && "one of the generated Triggers",
  isType: (value) => isRecord(value, "trigger"),
};
export const POSITIONING: Rule = {
  expects: DEVELOPMENT && "the result of distancePositioning()",
  isType: (value) => isRecord(value, "positioning"),
};

const CURVES = [
  "linear",
  "log1",
  "log3",
  "exp1",
  "exp3",
  "sine",
  "reciprocalSine",
  "sCurve",
  "invertedS",
  "constant",
];
export const CURVE: Rule = {
  expects: DEVELOPMENT && 'one of the curves, such as "linear" or "sCurve"',
  isType: (value) => typeof value === "string",
  isInRange: (name: string) => CURVES.includes(name),
};
