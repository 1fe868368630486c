import {
  decay,
  noise,
  oneShot,
  phasor,
  ramp,
  record,
  resonator,
  saturate,
  sine,
  type Sound,
} from "./synthesis.ts";

const RATE = 32_000;

/** A falling FM chirp over a thump, with a crack of noise at the front. */
export function laser(seconds: number, top: number, bottom: number, weight: number): Sound {
  const [chirp, thump] = [phasor(RATE), phasor(RATE)];
  const [hiss, filter] = [noise(top), resonator(RATE, 2)];
  return oneShot(RATE, seconds, (time) => {
    const frequency = bottom + (top - bottom) * decay(time, seconds / 6);
    const phase = chirp(frequency);
    const beam =
      sine(phase + 0.3 * decay(time, seconds / 2) * sine(phase * 0.503)) +
      0.4 * sine(phase * 1.012);
    const body = weight * sine(thump(45 + 110 * decay(time, 0.05))) * decay(time, seconds / 3);
    const crack = 2 * filter(hiss(), 800 + frequency) * decay(time, 0.03);
    return saturate(1.5 * (beam * decay(time, seconds / 3.5) + body + crack));
  });
}

/** Each partial makes a whole number of cycles in the loop, so the seam is like any other frame. */
export function engineHum(): Sound {
  const seconds = 2;
  const random = noise(7);
  const rumble = Array.from({ length: 120 }, (_, index) => {
    const frequency =
      Math.round((40 + index * (3 + index / 12) + 2 * random()) * seconds) / seconds;
    return { frequency, level: 7 / (frequency + 80), phase: random() };
  });
  // Two drives half a hertz apart beat slowly against each other.
  const drives = [55, 55.5].flatMap((root, drive) =>
    [1, 2, 3, 4, 6, 8].map((harmonic) => ({
      frequency: root * harmonic,
      level: (drive ? 0.35 : 1) / harmonic,
      phase: random(),
    })),
  );
  const partials = [...rumble, ...drives];
  return record(16_000, seconds, (time) => {
    const turbine = 0.04 * sine(880 * time + 0.4 * sine(3 * time));
    return partials.reduce(
      (sum, { frequency, level, phase }) => sum + level * sine(frequency * time + phase),
      turbine,
    );
  });
}

/** A struck plate: inharmonic modes, the higher dying sooner, over a thud and debris. */
export function impact(root: number): Sound {
  const modes = [1, 1.59, 2.14, 2.65, 3.5, 4.83, 6.71, 9.2, 13.4];
  const [thud, hiss, filter] = [phasor(RATE), noise(root), resonator(RATE, 0.9)];
  return oneShot(RATE, 0.5, (time) => {
    const ring = modes.reduce(
      (sum, mode) =>
        sum + (sine(root * mode * time) * decay(time, 0.5 / (2 + mode))) / (1 + mode / 3),
      0,
    );
    const body = 2 * sine(thud(48 + 90 * decay(time, 0.025))) * decay(time, 0.09);
    const debris = 3 * filter(hiss(), 400 + 2600 * decay(time, 0.05)) * decay(time, 0.06);
    return saturate(0.6 * (ring + body + debris));
  });
}

export function click(): Sound {
  return oneShot(
    48_000,
    0.08,
    (time) => sine(1760 * time) * decay(time, 0.014) + 0.4 * sine(3520 * time) * decay(time, 0.005),
  );
}

export function blip(frequency: number, seconds: number): Sound {
  return oneShot(RATE, seconds, (time) => {
    const phase = frequency * time;
    return sine(phase + 0.15 * decay(time, 0.04) * sine(2 * phase)) * decay(time, seconds / 2.5);
  });
}

/** Two rising whoops. */
export function klaxon(): Sound {
  const [rate, whoop] = [16_000, 0.4];
  const horn = phasor(rate);
  return oneShot(rate, 2 * whoop, (time) => {
    const into = time % whoop;
    const phase = horn(330 + 290 * ramp(into, 0.3));
    const tone =
      sine(phase) + 0.5 * sine(2 * phase) + 0.4 * sine(3 * phase) + 0.2 * sine(5 * phase);
    return tone * ramp(into, 0.02) * ramp(whoop - 0.04 - into, 0.05);
  });
}

/** A shimmering fifth that rises into place. `detune` sets one side against the other. */
export function shield(detune: number): Sound {
  const rate = 16_000;
  const tone = phasor(rate);
  return oneShot(rate, 0.8, (time) => {
    const phase = tone((440 - 330 * decay(time, 0.15)) * detune);
    const chord = sine(phase) + 0.6 * sine(1.5 * phase) + 0.3 * sine(4 * phase) * sine(14 * time);
    return chord * ramp(time, 0.25) * decay(time, 0.5);
  });
}

/** The first two formants of each syllable; null is a breath. */
const SYLLABLES = [
  [730, 1090],
  [270, 2290],
  [570, 840],
  null,
  [530, 1840],
  [300, 870],
  [660, 1720],
  [570, 840],
];

/** Wordless speech in static. It is recorded full-range, and the EQ makes it a radio. */
export function chatter(): Sound {
  const length = 0.16;
  const [throat, hiss] = [phasor(RATE), noise(3)];
  const formants = [resonator(RATE, 6), resonator(RATE, 9)];
  const centres = [500, 1500];
  return oneShot(RATE, SYLLABLES.length * length, (time) => {
    const vowel = SYLLABLES[Math.floor(time / length)];
    const into = time % length;
    const phase = throat(135 - 25 * time + 14 * sine(2.3 * time));
    let buzz = 0;
    for (let harmonic = 1; harmonic <= 30; harmonic++) buzz += sine(harmonic * phase) / harmonic;
    let speech = 0.2 * buzz;
    formants.forEach((formant, index) => {
      if (vowel) centres[index] += (vowel[index] - centres[index]) * 0.003;
      speech += (2 + 2 * index) * formant(buzz, centres[index]);
    });
    return (vowel ? speech * ramp(into, 0.03) * ramp(length - into, 0.05) : 0) + 0.08 * hiss();
  });
}

/** A bright ping, and then a silence in which its reverb is heard. */
export function beacon(): Sound {
  const rate = 16_000;
  const hiss = noise(5);
  return oneShot(rate, 1.2, (time) => {
    const ring = sine(880 * time + 0.4 * decay(time, 0.05) * sine(2350 * time));
    return ring * decay(time, 0.07) + 0.6 * hiss() * decay(time, 0.015);
  });
}

/** Air in a duct. Each partial makes a whole number of cycles in the loop. */
export function ventilation(): Sound {
  const seconds = 2;
  const random = noise(11);
  const partials = Array.from({ length: 200 }, (_, index) => ({
    frequency: Math.round((90 + index * (2 + index / 20) + random()) * seconds) / seconds,
    phase: random(),
  }));
  return record(8000, seconds, (time) =>
    partials.reduce(
      (sum, { frequency, phase }) => sum + sine(frequency * time + phase) / (200 + frequency),
      0,
    ),
  );
}
