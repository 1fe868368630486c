import type { NodeSpec } from "../bank-writer/index.ts";
import {
  decay,
  noise,
  oneShot,
  ramp,
  record,
  resonator,
  saturate,
  sine,
  type Sound,
} from "./synthesis.ts";

const RATE = 16_000;

/** At 120 BPM. */
const BEAT = 0.5;
const BAR = 4 * BEAT;

/** A bar of A minor and a bar of F, in hertz. */
const CHORDS = [
  [220, 261.63, 329.63, 440],
  [174.61, 220, 261.63, 349.23],
];

/** Brings each note of `length` in and out, so that neither notes nor loops click. */
const gate = (time: number, length: number, edge: number): number =>
  ramp(time % length, edge) * ramp(length - (time % length), edge);

function pad(): Sound {
  return record(RATE, 2 * BAR, (time) => {
    const chord = CHORDS[Math.floor(time / BAR)];
    const voices = chord.map((note) => sine((note / 2) * time) + 0.5 * sine(note * 1.003 * time));
    return voices.reduce((sum, voice) => sum + voice) * gate(time, BAR, 0.25);
  });
}

function arpeggio(): Sound {
  const step = BEAT / 4;
  return record(RATE, 2 * BAR, (time) => {
    const note =
      CHORDS[Math.floor(time / BAR)][[0, 2, 1, 3, 2, 1, 3, 2][Math.floor(time / step) % 8]];
    const age = time % step;
    const phase = 2 * note * age;
    return (
      sine(phase + 0.2 * decay(age, 0.04) * sine(phase)) *
      decay(age, 0.06) *
      gate(time, step, 0.002)
    );
  });
}

/** One bar: a kick on every beat, a snare on the second and fourth, and a pulsing bass. */
function drums(): Sound {
  const [hiss, filter] = [noise(3), resonator(RATE, 1)];
  return record(RATE, BAR, (time) => {
    const age = time % BEAT;
    const kick = sine(48 * age + 3 * (1 - decay(age, 0.025))) * decay(age, 0.12);
    const snare = (Math.floor(time / BEAT) % 2) * 2 * filter(hiss(), 1800) * decay(age, 0.07);
    const bass = saturate(4 * sine(55 * time)) * decay(time % (BEAT / 2), 0.12);
    return (kick + snare + 0.5 * bass) * gate(time, BEAT / 2, 0.002);
  });
}

function riser(): Sound {
  const [hiss, filter] = [noise(5), resonator(RATE, 4)];
  return oneShot(
    RATE,
    2 * BEAT,
    (time) => time * (2 * filter(hiss(), 300 + 2000 * time) + 0.3 * sine(110 * time * (1 + time))),
  );
}

function fanfare(): Sound {
  return oneShot(RATE, 3 * BEAT, (time) =>
    [440, 523.25, 659.26, 880]
      .map((note, index) => {
        const age = Math.max(time - (index * BEAT) / 4, 0);
        return saturate(2 * sine(note * age)) * ramp(age, 0.005) * decay(age, 0.5);
      })
      .reduce((sum, voice) => sum + voice),
  );
}

/**
 * Calm music whose arpeggio follows the throttle. A red alert leads to drums on the next beat,
 * through a riser, and `victory` plays a fanfare.
 */
export function score(): NodeSpec {
  const chords = { ...pad(), file: "music_pad.wav" };
  const notes = { ...arpeggio(), file: "music_arpeggio.wav" };
  const track = (name: string, clip: object, settings = {}) => ({
    kind: "musicTrack",
    name,
    clips: [clip],
    ...settings,
  });
  const segment = (name: string, ...children: object[]) => ({
    kind: "musicSegment",
    name,
    children,
  });
  const loop = (name: string, ...tracks: object[]) => ({
    kind: "musicPlaylist",
    name,
    children: [segment(`${name}_loop`, ...tracks)],
    root: { loops: 0 },
  });
  const followsThrottle = {
    rtpcs: [
      {
        property: "volume",
        parameter: "throttle",
        points: [
          [0, -30],
          [1, -4],
        ],
      },
    ],
  };
  return {
    kind: "musicSwitch",
    name: "score",
    outputBus: "music",
    meter: { tempo: 120 },
    groups: ["alert"],
    paths: { "*": "cruise", red: "battle" },
    children: [
      loop("cruise", track("cruise_pad", chords), track("cruise_arpeggio", notes, followsThrottle)),
      loop(
        "battle",
        track("battle_pad", chords, { volume: -6 }),
        track("battle_arpeggio", notes, { volume: -6 }),
        track("battle_drums", { ...drums(), endTrim: BAR }),
      ),
      segment("to_battle", track("riser", riser())),
      segment("victory_fanfare", track("fanfare", fanfare())),
    ],
    rules: [
      {
        sources: ["cruise"],
        destinations: ["battle"],
        exitAt: "nextBeat",
        fadeOut: { time: 2 * BEAT, offset: 2 * BEAT },
        bridge: { segment: "to_battle" },
      },
      {
        sources: ["battle"],
        destinations: ["cruise"],
        exitAt: "nextBar",
        syncTo: "sameTime",
        fadeOut: { time: BAR, offset: BAR, curve: "reciprocalSine" },
        fadeIn: { time: BAR, curve: "sine" },
      },
    ],
    stingers: [{ trigger: "victory", segment: "victory_fanfare", playAt: "nextBeat" }],
  } as NodeSpec;
}
