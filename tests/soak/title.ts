import type { TitleSpec } from "../support/bank-writer/index.ts";
import { busyTitle } from "../support/busy-title.ts";
import { bankMidi, control, note } from "../support/midi.ts";
import { convolution, EFFECTS, meter } from "../support/plugin-blocks.ts";
import { store } from "../support/stored-response.ts";

const samples = Float32Array.from({ length: 160 }, (_, frame) => Math.sin(frame) / 8);
const blip = { samples, sampleRate: 8000, file: "blip.wav" };
const few = { limit: { max: 2, global: true } };
const midi = bankMidi(600, 4, note(0, 1), control(0.5, 1, 100), note(1, 2, 64, 90, 2));

/** Each of these takes SIMD memory of its own for every voice. */
const effected = Object.entries({
  room: [EFFECTS.roomVerb.active],
  convolved: ["cellar"],
  squeezed: [EFFECTS.expander.active, EFFECTS.peakLimiter.active, meter(1234)],
}).map(([name, effects]) => [name, { ...blip, ...few, effects }]);

/** The busy title, and an instrument, a MIDI clip and effects that live as long as a voice. */
export const soakTitle: TitleSpec = {
  ...busyTitle,
  effects: {
    ...busyTitle.effects,
    cellar: { ...convolution(), media: { 77: store([samples]) } },
  },
  events: {
    ...busyTitle.events,
    ...Object.fromEntries(effected),
    organ: { name: "pipe", ...blip, loops: 0, limit: { max: 4, global: true } },
    tune: {
      kind: "musicSegment",
      duration: 0.4,
      midiTarget: "pipe",
      children: [{ kind: "musicTrack", clips: [{ midi, sourceDuration: 0.4 }] }],
    },
  },
};
