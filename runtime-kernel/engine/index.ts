// Units import the engine only through this module, so that the build keeps it in one piece.
export { Connection, type Destination, type Levels } from "./connection.ts";
export { Engine, type Notify } from "./engine.ts";
export { createInbox, runCommand, type LiveCommand, type Registry } from "./inbox.ts";
export { claimSlot } from "./lifecycle.ts";
export { BLOCK_FRAMES, clamp, decibelsToGain, shaped, stereoBuffers } from "./math.ts";
export { numberOf } from "./media-store.ts";
export { lineage, Playback, RELEASE_SECONDS } from "./playback.ts";
export { PlayingEvent } from "./playing-event.ts";
export { Ramp } from "./ramp.ts";
export { Sampler } from "./sampler.ts";
export { Voice } from "./voice.ts";
export type { Bus } from "./bus.ts";
export type { Task } from "./clock.ts";
export type * from "./interface.ts";
export type { Loops } from "./loops.ts";
export type { Outlet } from "./outlet.ts";
export type * from "./plugin.ts";
