export { connectInput } from "./connect-input.ts";
export {
  defineEffect,
  defineSource,
  type CustomPlugin,
  type EffectDefinition,
  type SourceDefinition,
} from "./custom-plugins.ts";
export { setAuxSends, type AuxSend } from "./set-aux-sends.ts";
