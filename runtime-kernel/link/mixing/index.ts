export { generator } from "./generator.ts";
export { inserts, slotted, type EffectChain } from "./inserts.ts";
