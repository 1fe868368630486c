import type { Event, Sync } from "./records.ts";

/** Values of switches and states. */
export type Setting = readonly (readonly [group: Sync, value: number])[];

/** An event to play unheard, with the values that it starts from and those that it changes to. */
export interface RehearsedEvent {
  readonly event: Event;
  readonly settings: readonly Setting[];
}
