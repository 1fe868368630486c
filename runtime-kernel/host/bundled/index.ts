// `bankroll/internal`: what the bundler plug-ins put into a game. It is not public.
export { fetchCode } from "./fetch-code.ts";
export { closeOverlay, liveFinder, replaceRecords } from "./hot.ts";
export { PackedDownloads } from "./packed-downloads.ts";
