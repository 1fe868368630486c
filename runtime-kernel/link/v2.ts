// The one way into the kernel for generated code. Output from any earlier compiler imports this
// module, so what it exports only ever grows.
export { bank, bus, event, media, play, scope, sound } from "./core.ts";
export { localised } from "./localised.ts";
export { nothing } from "./nothing.ts";
export type {
  Bank,
  Bus,
  Event,
  Feature,
  Media,
  Node,
  Parameter,
  Scope,
  SoundSource,
  State,
  StateGroup,
  Switch,
  SwitchGroup,
  Sync,
  Trigger,
} from "./records.ts";
export { streamed } from "./streamed.ts";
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
export * from "./lookup/finders.ts";
