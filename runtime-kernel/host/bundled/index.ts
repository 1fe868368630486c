// `bankroll/internal`: what the bundler plug-ins and `names.ts` put into a game. It is not public.
export { fetchCode } from "./fetch-code.ts";
export { closeOverlay, liveFinder, replaceRecords, replaceTable } from "./hot.ts";
export { PackedDownloads } from "./packed-downloads.ts";
export { RangedDownloads } from "./ranged-downloads.ts";
export { warnOfSilentDefaults } from "../silent-defaults.ts";
export * from "../named/index.ts";
export { fetchRestLate } from "./late-files.ts";
