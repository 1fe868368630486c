import { oneOf, recordOf } from "./checks.ts";

export const EVENT = /* @__PURE__ */ recordOf("one of the generated Events", "event");
export const LOADABLE = /* @__PURE__ */ recordOf(
  "one of the generated Events or Banks",
  "event",
  "bank",
);
export const BUS = /* @__PURE__ */ recordOf("one of the generated Buses, or of createBus()", "bus");
export const PARAMETER = /* @__PURE__ */ recordOf("one of the generated Parameters", "parameter");
export const STATE = /* @__PURE__ */ recordOf("a value from the generated States", "state");
export const SWITCH = /* @__PURE__ */ recordOf("a value from the generated Switches", "switch");
export const TRIGGER = /* @__PURE__ */ recordOf("one of the generated Triggers", "trigger");
export const POSITIONING = /* @__PURE__ */ recordOf(
  "the result of distancePositioning()",
  "positioning",
);
export const CURVE = /* @__PURE__ */ oneOf(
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
);
