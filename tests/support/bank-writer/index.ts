/**
 * Writes version 150 SoundBanks for tests. The types in `spec/` are the manual; start at
 * `TitleSpec`. Values are in the model's units, and whatever is left out has Wwise's default.
 *
 *     const files = writeTitle({
 *       buses: [{ name: "sfx", busVolume: -3, effects: [gain(-6)] }],
 *       nodes: [{ name: "hum", samples, loops: 0, outputBus: "sfx" }],
 *       events: {
 *         start: "hum",
 *         stop: [{ kind: "stop", target: "hum", fade: 0.5 }],
 *         step: { kind: "randomSequence", children: [{ samples }, { samples, pitch: 100 }] },
 *       },
 *     });
 *     const input = saveFiles(files, folder);
 */
export { f32, join, u16, u32, u8 } from "./bytes.ts";
export { type EqBand, gain, parametricEq, roomVerb } from "./effects.ts";
export type * from "./spec/common.ts";
export type * from "./spec/events.ts";
export type * from "./spec/music.ts";
export type * from "./spec/nodes.ts";
export * from "./spec/title.ts";
export { writeWem } from "./wem.ts";
export { saveFiles, type TitleFiles, writeTitle } from "./write-title.ts";
