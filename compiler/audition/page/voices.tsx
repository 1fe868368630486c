import { signal } from "@preact/signals";
import type { JSX } from "preact";
import type { Snapshot } from "../../../runtime-kernel/host/index.ts";
import { decibels, number } from "./format.ts";
import { nameOf, snapshot } from "./state.ts";

type VoiceProfile = Snapshot["voices"][number];

const MOST_SHOWN = 64;

/** The voices that are playing or, once all have ended, the last that were. */
const shown = signal<{ voices: VoiceProfile[]; ended: boolean }>({ voices: [], ended: true });
/** The key of the voice whose gain is spelt out. The newest, if that one has gone. */
const opened = signal<number>();

snapshot.subscribe((taken) => {
  const { voices, ended } = shown.peek();
  if (taken?.voices.length) shown.value = { voices: taken.voices, ended: false };
  else if (!ended) shown.value = { voices, ended: true };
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

export function Voices(): JSX.Element {
  const { voices, ended } = shown.value;
  const open = voices.find(({ key }) => key === opened.value) ?? voices.at(-1);
  return (
    <section class="voices" aria-label="Voices">
      <h2>Voices</h2>
      {!voices.length && <p class="empty">Play an event to see what sets each voice's level.</p>}
      <ul>
        {voices
          .slice(-MOST_SHOWN)
          .reverse()
          .map((voice) => (
            <li key={voice.key}>
              <button
                class="voice"
                aria-expanded={voice === open}
                onClick={() => (opened.value = voice.key)}
              >
                <span class="about">
                  <span class="name">{nameOf("node", voice.node)}</span>
                  <small>
                    {voice.event} → {nameOf("bus", voice.bus)}
                    {!!voice.distance && ` · distance ${number(voice.distance, 3)}`}
                  </small>
                </span>
                <span class={`badge ${ended ? "" : voice.status === "real" ? "good" : "warning"}`}>
                  {ended ? "ended" : voice.status}
                </span>
                <span class="level">{voice.status !== "starting" && decibels(voice.decibels)}</span>
              </button>
              {voice === open && voice.status !== "starting" && <Parts voice={voice} />}
            </li>
          ))}
      </ul>
      {voices.length > MOST_SHOWN && (
        <p class="empty">And {voices.length - MOST_SHOWN} older voices.</p>
      )}
    </section>
  );
}
