// The valid inputs that the fuzzer damages.
import { everyFeature } from "../support/bank-writer/every-feature.ts";
import { writeTitle, type TitleFiles } from "../support/bank-writer/index.ts";
import { busyTitle } from "../support/busy-title.ts";
import { bankMidi, midiFile } from "../support/midi.ts";
import { store } from "../support/stored-response.ts";
import { TUNE } from "./project.ts";
import { pcmWav } from "../support/library-example.ts";
import { EFFECTS, SOURCES } from "../support/plugin-blocks.ts";
import { vorbisWem } from "../support/wem-vorbis.ts";
import { adpcmWem, opusWem, pcmWem, sine } from "../support/wem.ts";
import { wideLibrary } from "./wide-library.ts";
import library from "./library.json" with { type: "json" };

const samples = Float32Array.from({ length: 2000 }, (_, frame) => Math.sin(frame) / 2);
const everyPlugin = {
  events: Object.fromEntries([
    ...Object.entries(SOURCES).map(([name, plugin]) => [name, { plugin }]),
    ...Object.entries(EFFECTS).map(([name, { active }]) => [
      name,
      { samples, format: "float32", file: "tone.wav", effects: [active] },
    ]),
  ]),
};

/** Every event plays, so that the engine meets every node. */
const playable = (spec) => ({
  ...spec,
  events: {
    ...Object.fromEntries(spec.nodes.slice(1).map(({ name }) => [`${name}_`, name])),
    ...spec.events,
  },
});
export const SPECS = [busyTitle, playable(everyFeature)];
export const TITLES = [...SPECS, everyPlugin].map(writeTitle);

const tone = sine(440, 0.5, 3000);
const marked = { loop: { start: 100, end: 2000 }, markers: [{ frame: 50, label: "hit" }] };
const blocks = Array.from({ length: 8 }, () => [0, 1, 4, 0, 0x17, 0x9a]);

export const WEMS = [
  vorbisWem(3000, marked).wem,
  vorbisWem(3000, { channels: 2, blockSizes: [256, 256] }).wem,
  vorbisWem(3000, { channels: 4, mask: 0x33 }).wem,
  opusWem([[tone]], marked),
  opusWem([[tone, tone], [tone]], { mask: 7 }),
  adpcmWem("ima", 2, blocks),
  adpcmWem("platinum", 1, blocks),
  pcmWem([tone, tone], 24, marked),
];

/** Its one sound is in a file of its own. */
export const STREAMING = writeTitle({
  events: { hum: { samples, loops: 0, storage: "streamed" } },
});

export const RESPONSES = [0, 2].map((type) => store([samples, samples], { type }));
export const BANK_MIDI = bankMidi(600, 4, ...TUNE);

export const titleWithMidi = (midi: Uint8Array) => ({
  events: {
    organ: { name: "pipe", samples, loops: 0, notes: { lowestKey: 50, breaks: true } },
    tune: {
      kind: "musicSegment" as const,
      duration: 0.4,
      midiTarget: "pipe",
      children: [{ kind: "musicTrack" as const, clips: [{ midi, sourceDuration: 0.4 }] }],
    },
  },
});

export const LIBRARY: TitleFiles = {
  "library.json": Buffer.from(JSON.stringify(library)),
  "tone.wav": pcmWav(samples),
};

export const WIDE_LIBRARY: TitleFiles = {
  ...LIBRARY,
  "library.json": Buffer.from(JSON.stringify(wideLibrary)),
  "tune.mid": midiFile(4, ...TUNE),
};
