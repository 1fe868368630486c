import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import type { EventEntry } from "../catalogue-types.ts";
import { held, press, release, releaseAll } from "./held-notes.ts";
import { withPlayer } from "./loading.ts";
import { Slider } from "./slider.tsx";

const NOTE_NAMES = ["C", "C♯", "D", "D♯", "E", "F", "F♯", "G", "G♯", "A", "A♯", "B"];
/** Where each note of an octave starts, in halves of a white key. */
const COLUMNS = [1, 2, 3, 4, 5, 7, 8, 9, 10, 11, 12, 13];
/** By their places on a QWERTY keyboard, from C upwards. */
const LETTERS = Array.from("AWSEDFTGYHUJKOLP");
const OCTAVE_KEYS: Record<string, number> = { KeyZ: -12, KeyX: 12 };
const HIGHEST_KEY = 127;
const USUAL_VELOCITY = 100;

/** The key at the left, always a C. */
const lowest = signal(60);
const velocity = signal(USUAL_VELOCITY);

const nameOf = (key: number): string => `${NOTE_NAMES[key % 12]}${Math.floor(key / 12) - 1}`;

function shift(semitones: number): void {
  const next = lowest.value + semitones;
  if (next >= 0 && next <= HIGHEST_KEY) lowest.value = next;
}

/** Plays from the computer's keys, wherever they are not typing. Returns the function that ends that. */
function listen(event: EventEntry): () => void {
  const controller = new AbortController();
  const { signal: until } = controller;
  function down({ code, target, repeat, ctrlKey, metaKey, altKey }: KeyboardEvent): void {
    // macOS sends no key-up while Command is down.
    if (metaKey) releaseAll();
    const isTyping = (target as Element).matches("[type=search], [type=number], select");
    if (isTyping || repeat || ctrlKey || metaKey || altKey) return;
    if (code in OCTAVE_KEYS) shift(OCTAVE_KEYS[code]);
    const step = LETTERS.findIndex((letter) => code === `Key${letter}`);
    const key = lowest.value + step;
    if (step >= 0 && key <= HIGHEST_KEY) press(code, event, key, velocity.value);
  }
  addEventListener("keydown", down, { signal: until });
  addEventListener("keyup", ({ code }) => release(code), { signal: until });
  addEventListener("blur", releaseAll, { signal: until });
  return () => {
    controller.abort();
    releaseAll();
  };
}

function Octave({ from }: { from: number }): JSX.Element {
  const down = [...held.value.values()].map(({ key }) => key);
  const keys = COLUMNS.map((column, step) => {
    const key = from + step;
    return (
      <button
        key={step}
        class={column % 2 ? "white" : "black"}
        style={{ gridColumn: `${column} / span 2` }}
        tabIndex={-1}
        data-key={key}
        aria-label={nameOf(key)}
        aria-pressed={down.includes(key)}
      >
        <kbd>{LETTERS[key - lowest.value]}</kbd>
        {!step && nameOf(key)}
      </button>
    );
  });
  return <div class="octave">{keys.slice(0, Math.max(HIGHEST_KEY + 1 - from, 0))}</div>;
}

/** Plays an event's sounds as a MIDI instrument. */
export function Keyboard({ event }: { event: EventEntry }): JSX.Element {
  useLayoutEffect(() => {
    // A short note would be over before its media had come.
    withPlayer((player) => player.load(event));
    return listen(event);
  }, [event]);

  function slide({ currentTarget, pointerId, clientX, clientY }: PointerEvent): void {
    if (!(currentTarget as Element).hasPointerCapture(pointerId)) return;
    const under = document.elementFromPoint(clientX, clientY)?.closest<HTMLElement>("[data-key]");
    if (under) press(pointerId, event, +under.dataset.key!, velocity.value);
    else release(pointerId);
  }
  function grab(pointer: PointerEvent): void {
    if (pointer.button) return;
    (pointer.currentTarget as Element).setPointerCapture(pointer.pointerId);
    slide(pointer);
  }

  return (
    <div class="keyboard">
      <div
        class="piano"
        role="application"
        aria-label="Keyboard"
        tabIndex={0}
        onPointerDown={grab}
        onPointerMove={slide}
        onPointerUp={({ pointerId }) => release(pointerId)}
        onPointerCancel={({ pointerId }) => release(pointerId)}
        onContextMenu={(menu) => menu.preventDefault()}
      >
        <Octave from={lowest.value} />
        <Octave from={lowest.value + 12} />
      </div>
      <div class="buttons">
        <button onClick={() => shift(-12)}>
          Octave down <kbd>Z</kbd>
        </button>
        <button onClick={() => shift(12)}>
          Octave up <kbd>X</kbd>
        </button>
        <span class="keys">The letters play once you have left the search box.</span>
      </div>
      <Slider
        label="Velocity"
        value={velocity.value}
        min={1}
        max={127}
        usual={USUAL_VELOCITY}
        onChange={(next = USUAL_VELOCITY) => (velocity.value = Math.round(next))}
      />
    </div>
  );
}
