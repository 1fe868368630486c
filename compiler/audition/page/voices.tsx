import { signal } from "@preact/signals";
import type { JSX } from "preact";
import type { Snapshot } from "../../../runtime-kernel/host/index.ts";
import { decibels, number } from "./format.ts";
import { nameOf, snapshot } from "./state.ts";

type VoiceProfile = Snapshot["voices"][number];

const MOST_SHOWN = 64;
const MOST_ENDED = 8;

/** Newest first: the voices that are playing, and the last to have ended, however short they were. */
const shown = signal<Record<"playing" | "ended", VoiceProfile[]>>({ playing: [], ended: [] });
/** The key of the voice whose gain is spelt out. The newest, if that one has gone. */
const opened = signal<number>();

snapshot.subscribe((taken) => {
  const { playing, ended } = shown.peek();
  if (!taken) {
    // The next engine numbers its voices afresh.
    shown.value = { playing: [], ended: [] };
    opened.value = undefined;
  } else if (taken.voices.length || taken.ended.length || playing.length) {
    shown.value = {
      playing: taken.voices.toReversed(),
      ended: [...taken.ended.toReversed(), ...ended].slice(0, MOST_ENDED),
    };
  }
});

function Parts({ voice }: { voice: VoiceProfile }): JSX.Element {
  return (
    <dl class="parts">
      {voice.parts.map((part, index) => (
        <div key={index}>
          <dt>{part.label}</dt>
          <dd>{decibels(part.decibels)}</dd>
        </div>
      ))}
      {!voice.parts.length && <div class="quiet">Nothing changes its level.</div>}
    </dl>
  );
}

function Voice(props: { voice: VoiceProfile; hasEnded: boolean; isOpen: boolean }): JSX.Element {
  const { voice, hasEnded, isOpen } = props;
  const status = hasEnded ? "ended" : voice.muted ? "muted" : voice.status;
  const hasLevel = voice.status !== "starting";
  return (
    <li>
      <button class="voice" aria-expanded={isOpen} onClick={() => (opened.value = voice.key)}>
        <span class="about">
          <span class="sound-name">{nameOf("node", voice.node)}</span>
          <small>
            {voice.event} → {nameOf("bus", voice.bus)}
            {!!voice.distance && ` · distance ${number(voice.distance, 3)}`}
          </small>
        </span>
        <span class={`badge ${hasEnded ? "" : status === "real" ? "good" : "warning"}`}>
          {status}
        </span>
        <span class="level">{hasLevel && decibels(voice.decibels)}</span>
      </button>
      {isOpen && hasLevel && <Parts voice={voice} />}
    </li>
  );
}

export function Voices(): JSX.Element {
  const { playing, ended } = shown.value;
  const voices = [...playing.slice(0, MOST_SHOWN), ...ended];
  const open = voices.find(({ key }) => key === opened.value) ?? voices[0];
  return (
    <section class="voices" aria-label="Voices">
      <h2>Voices</h2>
      {!voices.length && <p class="empty">Play an event to see what sets each voice's level.</p>}
      <ul>
        {voices.map((voice) => (
          <Voice
            key={voice.key}
            voice={voice}
            hasEnded={ended.includes(voice)}
            isOpen={voice === open}
          />
        ))}
      </ul>
      {playing.length > MOST_SHOWN && (
        <p class="empty">And {playing.length - MOST_SHOWN} older voices that are playing.</p>
      )}
    </section>
  );
}
