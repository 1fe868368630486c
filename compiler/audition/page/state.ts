import { computed, signal, type Signal } from "@preact/signals";
import type { LogEntry, Snapshot } from "../../../runtime-kernel/host/index.ts";
import { descriptionKey, type NamedKind } from "../../model/names.ts";
import { detailsKey, type Catalogue, type EventDetails } from "../catalogue-types.ts";

export const catalogue = signal<Catalogue>();
/** Why the page is not showing or playing what is on disk. */
export const errors = signal<string[]>([]);

/** The chosen event, by `detailsKey`. The URL keeps it, so that a link leads to it. */
export const selection = signal<string | null>(null);
export const selected = computed(() => {
  const events = catalogue.value?.events;
  return events?.find((event) => detailsKey(event) === selection.value) ?? events?.[0];
});
export const details = signal<EventDetails>();

// The controls are keyed by ID, so that they outlive a change to the banks.
export const parameters = signal<Record<number, number>>({});
/** By "state:ID" or "switch:ID", as the page or an event last set them. 0 is not set. */
export const groups = signal<Record<string, number>>({});
export const sends = signal<Record<number, number>>({});
export const language = signal<string>();
export const obstruction = signal(0);
export const occlusion = signal(0);
/** Seen from above, with the listener at the origin and facing up the screen. */
export const position = signal({ right: 0, ahead: 0 });
/** Degrees by which the emitter is turned away from the listener, clockwise. */
export const turn = signal(0);
export const muted = signal<number[]>([]);
export const soloed = signal<number[]>([]);

/** How many posts of each event are loading or playing, by `detailsKey`. */
export const playing = signal<Record<string, number>>({});
export const snapshot = signal<Snapshot>();
/** The values that the engine has for the chosen event's parameters. */
export const readings = signal<Record<number, number>>({});
export const analyser = signal<AnalyserNode>();
/** Newest first. */
export const log = signal<(LogEntry & { key: number })[]>([]);

export function put<Value>(
  store: Signal<Record<string | number, Value>>,
  key: string | number,
  value: Value | undefined,
): void {
  const { [key]: _, ...rest } = store.peek();
  store.value = value === undefined ? rest : { ...rest, [key]: value };
}

export function knownName(kind: NamedKind, id: number, group?: number): string | undefined {
  return catalogue.peek()?.names[descriptionKey(kind, id, group)];
}

export function nameOf(kind: NamedKind, id: number): string {
  return knownName(kind, id) ?? `${kind} ${id}`;
}

/** The emitter's heading, in radians clockwise from straight ahead. */
export const heading = computed(() => {
  const { right, ahead } = position.value;
  const towardsListener = right || ahead ? Math.atan2(-right, -ahead) : Math.PI;
  return towardsListener + (turn.value * Math.PI) / 180;
});
