// The one way into the kernel for generated code. When the form of that code changes, this entry
// takes the next number, so that stale output fails at its import.
export { bank, bus, event, media, play, scope, sound } from "./core.ts";
export { decibelCurve, gainCurve, logarithmicCurve } from "./curves.ts";
export { localised } from "./localised.ts";
export { nothing } from "./nothing.ts";
export type { PluginRecord } from "./plugin.ts";
export type {
  Action,
  Bank,
  Bus,
  Event,
  Feature,
  Media,
  Modifier,
  Node,
  Parameter,
  Randomised,
  Scope,
  SourceLink,
  State,
  StateGroup,
  Switch,
  SwitchGroup,
  Sync,
  Trigger,
} from "./records.ts";
export { streamed } from "./streamed.ts";
export { endless, noMusic, off, on, randomised, unlimited } from "./values.ts";
export { multichannel, wideMedia } from "./multichannel.ts";
export { withFallback } from "./with-fallback.ts";

export * from "./actions/index.ts";
export * from "./containers/index.ts";
export * from "./effects/index.ts";
export * from "./sources/index.ts";
export * from "./syncs/index.ts";
export * from "./limits/index.ts";
export * from "./mixing/index.ts";
export * from "./spatial/index.ts";
export * from "./music/index.ts";
export * from "./midi/index.ts";
export * from "./lookup/finders.ts";
