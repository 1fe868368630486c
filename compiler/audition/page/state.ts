import { computed, signal, type Signal } from "@preact/signals";
import type { LogEntry, Snapshot } from "../../../runtime-kernel/host/index.ts";
import { descriptionKey, type NamedKind } from "../../model/names.ts";
import { detailsKey, type Catalogue, type EventDetails } from "../catalogue-types.ts";

export const catalogue = signal<Catalogue>();

/** The chosen event, by `detailsKey`. The URL keeps it, so that a link leads to it. */
export const selection = signal<string | null>(null);
export const selected = computed(() => {
  const events = catalogue.value?.events ?? [];
  if (!selection.value) return events.at(0);
  // A link that was written by hand has only the name.
  return (
    events.find((event) => detailsKey(event) === selection.value) ??
    events.find(({ name }) => name === selection.value)
  );
});
export const details = signal<EventDetails>();

// The controls are keyed by ID, so that they outlive a change to the banks.
export const parameters = signal<Record<number, number>>({});
/** As the page or an event last set them. 0 is not set. */
export const states = signal<Record<number, number>>({});
export const language = signal<string>();
export const muted = signal<number[]>([]);
export const soloed = signal<number[]>([]);

/** How many posts of each event are loading or playing, by `detailsKey`. */
export const playing = signal<Record<string, number>>({});
export const snapshot = signal<Snapshot>();
/** The keys of the controls that the page is showing, such as "parameter:ID". */
export const onShow = new Set<string>();
/** The values that the engine has for those parameters, on the chosen emitter. */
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

export function clearControls(): void {
  parameters.value = {};
  states.value = {};
  language.value = undefined;
  muted.value = [];
  soloed.value = [];
}
