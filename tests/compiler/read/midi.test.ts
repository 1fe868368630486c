import { describe, expect, test } from "vitest";
import { eventTree } from "../../../compiler/inspect/event-tree.ts";
import { readTitle } from "../../../compiler/read/index.ts";
import { readConvertedMidi, readStandardMidi } from "../../../compiler/read/midi/files.ts";
import { levelsAt, pitchOf, soundingSpans } from "../../runtime-kernel/units/midi/support.ts";
import { writeTitle } from "../../support/bank-writer/index.ts";
import { folderOf } from "../../support/inputs.ts";
import { playable, refusals, saveLibrary } from "../../support/libraries.ts";
import { bankMidi, chunk, midiFile, note, tempo } from "../../support/midi.ts";
import { RATE } from "../../support/rig.ts";
import {
  curve,
  element,
  event,
  link,
  object,
  plugin,
  writeProject,
} from "../../support/wwise-project.ts";

const END = [0, 0xff, 0x2f, 0];
const fileOf = (header: number[], ...chunks: number[][]) =>
  Uint8Array.from([chunk("MThd", header), ...chunks].flat());
const textOf = ({ text, children }) => [text, ...children.map(textOf)].join("\n");

describe("a MIDI file", () => {
  test("merges its tracks, past chunks of other kinds, and pairs each note with its end", () => {
    // With running status, a note-on of velocity 0, and a note that is never ended.
    const first = [0, 0x90, 60, 100, 10, 60, 90, 10, 60, 0, 10, 60, 0, ...END];
    const second = [5, 0xe3, 0, 0, 0, 0x93, 70, 1, 95, 0xff, 0x2f, 0];
    const bytes = fileOf(
      [0, 1, 0, 2, 0, 48],
      chunk("MTrk", first),
      chunk("XFIH", [1]),
      chunk("MTrk", second),
    );
    expect(readStandardMidi(bytes, "a.mid")).toEqual({
      ticksPerBeat: 48,
      length: 100,
      tempos: [{ time: 0, secondsPerBeat: 0.5 }],
      notes: [
        { time: 0, length: 20, key: 60, velocity: 100, channel: 1 },
        { time: 5, length: 95, key: 70, velocity: 1, channel: 4 },
        { time: 10, length: 20, key: 60, velocity: 90, channel: 1 },
      ],
      controls: [{ time: 5, control: "pitchBend", value: -1, channel: 4 }],
    });
  });

  test("that counts 25 frames of 40 ticks has a thousand ticks a second", () => {
    const bytes = fileOf([0, 0, 0, 1, 256 - 25, 40], chunk("MTrk", END));
    expect(readStandardMidi(bytes, "a.mid")).toMatchObject({
      ticksPerBeat: 500,
      tempos: [{ secondsPerBeat: 0.5 }],
    });
  });

  const whole = midiFile(4, tempo(0, 150), note(1, 2));

  test("is the same as Wwise converts it", () => {
    expect(readConvertedMidi(bankMidi(150, 4, note(1, 2)))).toEqual(
      readStandardMidi(whole, "a.mid"),
    );
  });

  const track = (...bytes: number[]) => fileOf([0, 0, 0, 1, 0, 96], chunk("MTrk", bytes));
  test.each([
    ["it is not a standard MIDI file", new Uint8Array(40)],
    ["it has no tracks", fileOf([0, 1, 0, 0, 0, 96])],
    ["it is of type 2", fileOf([0, 2, 0, 2, 0, 96], chunk("MTrk", END), chunk("MTrk", END))],
    ["its beat has no ticks", fileOf([0, 0, 0, 1, 0, 0], chunk("MTrk", END))],
    ["a track is damaged", track(0, 0xf4, 0)],
    ["a message is cut short", track(0, 0x90, 60)],
    ["it sets a tempo", track(0, 0xff, 0x51, 3, 0, 0, 0)],
    ["it has 1048577 bytes", new Uint8Array(2 ** 20 + 1)],
  ])("is refused by name: %s", (cause, bytes) => {
    expect(() => readStandardMidi(bytes, "a.mid")).toThrow(`a.mid: ${cause}`);
  });

  test("is refused wherever it is cut off", () => {
    for (let length = 0; length < whole.length; length++)
      expect(() => readStandardMidi(whole.subarray(0, length), "a.mid")).toThrow(/^a.mid: it is/);
  });
});

describe("a project", () => {
  const velocity = `<ObjectRef Name="MIDI note velocity" ID="{B618CC3D-04FA-4149-A36B-37B8A1F2B642}"/>`;
  const rtpc = `<Reference><Local><RTPC Name="" ID="{1}">
    <PropertyList><Property Name="PropertyName" Value="Pitch"/></PropertyList><ReferenceList>
    <Reference Name="ControlInput">${velocity}</Reference>
    <Reference Name="Curve"><Custom>${curve("by velocity", 1, [0, 0], [120, 1200])}</Custom></Reference>
    </ReferenceList></RTPC></Local></Reference>`;
  const synth = object("Sound", "synth", {
    values: { MidiTransposition: -12, MidiKeyFilterMin: 50, MidiChannelFilter: 2 },
    lists: { RTPC: [rtpc] },
    children: [plugin("SourcePlugin", "one", 148, { values: { FrequencyMode: 1 } })],
  });
  const clip = object("MusicClipMidi", "clip", {
    values: { EndTrimOffset: 2000 },
    more: link("tune", "MidiSourceRef"),
  });
  const track = object("MusicTrack", "track", {
    children: [object("MidiFileSource", "tune", { more: element("MidiFile", "Tunes\\tune.mid") })],
    lists: { Sequences: [object("MusicTrackSequence", "lane", { lists: { Clips: [clip] } })] },
  });
  const segment = object("MusicSegment", "segment", {
    values: { MidiTempoSource: 1 },
    refs: { MidiTarget: "synth" },
    children: [track],
  });
  const projectWith = (tune?: Uint8Array) =>
    folderOf(
      writeProject([synth, segment, event("Play", "segment"), event("Synth", "synth")], {
        files: tune && { "Originals/SFX/Tunes/tune.mid": tune },
      }),
    );

  test("plays its .mid original through Synth One, as it is authored", async () => {
    const refused = [note(0, 1, 69, 60, 1), note(0, 1, 61, 60, 2)];
    const tune = midiFile(2, tempo(0, 60), ...refused, note(1, 0.5, 69, 120, 2));
    const { render, codes, title } = await playable(projectWith(tune));
    expect(codes).toEqual(["INFO_PLATFORM_CHOSEN"]);
    const left = await render(["0 post Play"]);
    expect(left.findIndex(Boolean) / RATE).toBeCloseTo(1, 4);
    // An octave down by transposition, and one up by velocity.
    expect(pitchOf(left, 1.1, 1.4)).toBeCloseTo(440, 1);
    const text = textOf(eventTree(title, "Play", ""));
    expect(text).toContain("3 notes, on channel 1 and 2, 2 s at 60 BPM");
    expect(text).toContain(
      "MIDI target: sound synth, keys 50 to 127, MIDI channel 2, transposition -12",
    );
    expect(text).toContain("pitch follows midi velocity");
  });

  test("names an original that is bad or missing", async () => {
    const [refusal] = await refusals(readTitle([projectWith(Uint8Array.of(1))]));
    expect(refusal).toMatch(
      /^ERR_BAD_MEDIA .*tune\.mid: it is not a standard MIDI file.*MusicTrack "track"/,
    );
    const { codes } = await playable(projectWith());
    expect(codes).toEqual(["INFO_PLATFORM_CHOSEN", "WARN_MISSING_ORIGINAL", "WARN_MISSING_MEDIA"]);
  });
});

describe("a bank", () => {
  const samples = new Float32Array(4800).fill(0.5);
  const banksWith = (midi: Uint8Array) =>
    folderOf(
      writeTitle({
        events: {
          Organ: {
            name: "organ",
            samples: [samples, samples],
            loops: 0,
            notes: { lowestKey: 60, transposition: -2, breaks: true },
          },
          Play: {
            kind: "musicSegment",
            duration: 2,
            midiTarget: "organ",
            children: [{ kind: "musicTrack", clips: [{ midi, sourceDuration: 2 }] }],
          },
        },
      }),
    );

  test("plays its MIDI on its target, which `render` can also send a note", async () => {
    const { render, codes } = await playable(
      banksWith(bankMidi(60, 4, note(0, 1, 61), note(1, 0.5, 62))),
    );
    expect(codes).toEqual([]);
    expect(soundingSpans(await render(["0 post Play"]))).toEqual([[0.5, 0.8]]);
    expect(levelsAt(await render(["0.1 note Organ=62,0.15"]), 0.09, 0.1, 0.29, 0.3)).toEqual([
      0, 0.5, 0.5, 0,
    ]);
  });

  test("follows the playback speed, a switch on velocity, a bend's own range and each note's envelope", async () => {
    const level = (name: string, value: number) => ({
      name,
      samples: [0, 1].map(() => new Float32Array(480).fill(value)),
      loops: 0,
    });
    const midi = bankMidi(120, 8, note(0, 2, 60, 20), note(1, 3, 62, 100), [[3, 0xe0, 0, 96]]);
    const organ = {
      kind: "switch",
      name: "organ",
      group: "touch",
      cases: { soft: ["soft"], hard: ["hard"] },
      children: [level("soft", 0.125), level("hard", 0.5)],
      rtpcs: [
        {
          property: "volume",
          modulator: "fall",
          points: [
            [0, -200],
            [1, 0],
          ],
        },
        {
          property: "makeUpGain",
          input: { kind: "midi", id: 133 },
          scaling: "none",
          points: [
            [0, 40],
            [16_383, -40],
          ],
        },
      ],
    };
    const steps = [
      { x: 0, value: "soft" },
      { x: 64, value: "hard" },
    ];
    const clips = [{ midi, sourceDuration: 4 }];
    const { render, title } = await playable(
      folderOf(
        writeTitle({
          switches: { touch: { drivenBy: { parameter: 129, midi: true, steps } } },
          modulators: { fall: { kind: "envelope", scope: "event", attack: 0, release: 0.2 } },
          events: {
            Organ: organ,
            Play: {
              kind: "musicSegment",
              duration: 4,
              playbackSpeed: 2,
              midiTarget: "organ",
              children: [{ kind: "musicTrack", clips }],
            },
          },
        }),
      ),
    );
    expect(title.parameters.size).toBe(0);
    // A beat takes 0.25 s. The bend is half-way up, which is -20 dB.
    const levels = levelsAt(
      await render(["0 post Play"]),
      0.249,
      0.251,
      0.58,
      0.74,
      0.9,
      1.1,
      1.21,
    );
    expect(levels).toEqual([0.125, 0.625, 0.575, 0.5, 0.05, 0.025, 0]);
  });

  test("names MIDI that it cannot read", async () => {
    const { diagnostics } = await readTitle([banksWith(bankMidi(60, 4).subarray(0, 9))]);
    expect(diagnostics).toMatchObject([
      {
        code: "WARN_MEDIA_MALFORMED",
        message: expect.stringMatching(/\.bnk: MIDI .* it is cut short/),
      },
    ]);
  });
});

test("a library's mistakes with MIDI are each named", async () => {
  const library = {
    media: { tune: "tune.mid" },
    nodes: { quiet: { type: "silence", rtpcCurves: [{ points: [{ x: 0, value: 0 }] }] } },
    music: {
      nodes: { track: { type: "music-track", midiTarget: "quite", clips: [{ sourceId: "tune" }] } },
    },
  };
  const found = await refusals(readTitle([saveLibrary(library, { "tune.mid": Uint8Array.of(1) })]));
  expect(found.sort()).toEqual([
    expect.stringMatching(
      /media.tune cannot be played. .*tune.mid: it is not a standard MIDI file/,
    ),
    expect.stringContaining("needs one of rtpc, midi, envelope"),
    expect.stringMatching(/midiTarget names the node "quite".*"quiet"/),
  ]);
});
