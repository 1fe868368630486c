import { signal } from "@preact/signals";
import type { EventEntry } from "../catalogue-types.ts";
import { withPlayer } from "./loading.ts";
import { emitter, type EmitterPlan } from "./scene.ts";

interface Note {
  key: number;
  event: EventEntry;
  emitter: EmitterPlan;
}

/** By what holds each: a pointer's ID, or a computer key's code. */
export const held = signal(new Map<number | string, Note>());

/** Two fingers on one key play one note, which lasts until both have left. */
function isHeld(key: number): boolean {
  return [...held.peek().values()].some((note) => note.key === key);
}

export function release(holder: number | string): void {
  const note = held.peek().get(holder);
  if (!note) return;
  held.value = new Map([...held.peek()].filter(([other]) => other !== holder));
  if (isHeld(note.key)) return;
  const { event, key } = note;
  withPlayer((player) => player.sendMidi(event, note.emitter, { type: "noteOff", key }));
}

export function releaseAll(): void {
  for (const holder of held.peek().keys()) release(holder);
}

export function press(
  holder: number | string,
  event: EventEntry,
  key: number,
  velocity: number,
): void {
  if (held.peek().get(holder)?.key === key) return;
  release(holder);
  const note = { key, event, emitter: emitter.peek() };
  if (!isHeld(key)) {
    withPlayer((player) => player.sendMidi(event, note.emitter, { type: "noteOn", key, velocity }));
  }
  held.value = new Map(held.peek()).set(holder, note);
}
