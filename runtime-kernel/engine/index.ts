// Units import the engine only through this module, so that the build keeps it in one piece.
export { Absence } from "./absence.ts";
export { fadeGain, INAUDIBLE_DECIBELS, isAudible } from "./audibility.ts";
export { isBus, type Bus } from "./bus.ts";
export { runCommand, type LiveCommand } from "./commands.ts";
export { Connection, type Destination, type Levels } from "./connection.ts";
export { Engine, type Notify } from "./engine.ts";
export { createInbox, type Registry } from "./inbox.ts";
export {
  FRACTION_BITS,
  KERNEL_REACH,
  kernelFor,
  phaseOf,
  strideOf,
  type Kernel,
} from "./kernels.ts";
export { HAS_FILTERS } from "./features.ts";
export { fromRest } from "./linking.ts";
export { Listener, restingAxes, type Axes } from "./listener.ts";
export { Loops, type VoiceTrack } from "./loops.ts";
export { BLOCK_FRAMES, blockBuffers, clamp, decibelsToGain, shaped } from "./math.ts";
export { stereoBuffers } from "./math.ts";
export { budgetOf, isKept } from "./media-budget.ts";
export { numberOf } from "./media-store.ts";
export { ATTEMPTS_TO_START, dropIfLate, givesUp, retryFrame } from "./media-waits.ts";
export { lineage, Playback, RELEASE_SECONDS } from "./playback.ts";
export { PlayingEvent } from "./playing-event.ts";
export { Ramp } from "./ramp.ts";
export { Sampler } from "./sampler.ts";
export { Stages } from "./stages.ts";
export { Voice } from "./voice.ts";
export type { Clock } from "./clock.ts";
export type { Filter } from "./filter.ts";
export type * from "./interface.ts";
export type { Outlet, Tap } from "./outlet.ts";
export type * from "./plugin.ts";
export type { Task, TaskGroup } from "./scheduler.ts";
export type { SourceStage } from "./source-chain.ts";
