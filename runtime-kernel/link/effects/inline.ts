export { gain, type GainSettings } from "./gain.ts";
export { parametricEq, type ParametricEqSettings } from "./parametric-eq.ts";
