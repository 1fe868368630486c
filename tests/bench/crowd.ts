// The voice workload: looping mono sounds, each resampled, filtered, attenuated and panned.
import type { TitleSpec } from "../support/bank-writer/index.ts";

export const RATE = 48_000;
export const MEDIA_RATE = 44_100;
export const MEDIA_COUNT = 16;
export const VOICES = 256;
export const MAX_DISTANCE = 100;

/** One second that loops without a join: 24 partials of whole hertz, up to 5 kHz. */
export function samplesOf(media: number) {
  const samples = new Float32Array(MEDIA_RATE);
  for (let partial = 1; partial <= 24; partial++) {
    const step = (2 * Math.PI * (partial * 197 + media * 11)) / MEDIA_RATE;
    for (let frame = 0; frame < MEDIA_RATE; frame++) {
      samples[frame] += Math.sin(step * frame + partial ** 2) / 32;
    }
  }
  return samples;
}

export const centsOf = (voice: number) => -500 + (1000 * (voice % VOICES)) / VOICES;

/** One game parameter, from 0 to 1, drives each voice's gain and cutoff. */
export const intensityAt = (voice: number, seconds: number) =>
  0.5 + 0.45 * Math.sin(voice + 3 * seconds);
export const decibelsOf = (intensity: number) => -36 + 12 * intensity;
export const lowPassOf = (intensity: number) => 60 - 25 * intensity;

export function positionAt(voice: number, seconds: number): [number, number, number] {
  const angle = voice * 2.4 + seconds;
  const distance = 30 + 20 * Math.sin(voice * 0.7 + seconds);
  return [distance * Math.sin(angle), 0, -distance * Math.cos(angle)];
}

/** Events `voice0` to `voice255`. A voice beyond `MAX_DISTANCE` goes virtual if `virtual` is set. */
export function crowdTitle({ virtual = false } = {}): TitleSpec {
  const media = Array.from({ length: MEDIA_COUNT }, (_, index) => samplesOf(index));
  const rtpc = (property, valueOf) => ({
    parameter: "intensity",
    property,
    scaling: "none" as const,
    points: [0, 1].map((x): [number, number] => [x, valueOf(x)]),
  });
  const children = Array.from({ length: VOICES }, (_, voice) => ({
    name: `sound${voice}`,
    samples: media[voice % MEDIA_COUNT],
    file: `media${voice % MEDIA_COUNT}.wav`,
    sampleRate: MEDIA_RATE,
    loops: 0,
    pitch: centsOf(voice),
  }));
  const dryVolume: [number, number][] = [
    [0, 0],
    [MAX_DISTANCE, -Infinity],
  ];
  return {
    settings: { maxVoices: 10_000 },
    buses: [{ name: "sfx" }],
    attenuations: { range: { curves: { dryVolume }, heightSpread: false } },
    nodes: [
      {
        kind: "actorMixer",
        name: "crowd",
        outputBus: "sfx",
        children,
        rtpcs: [rtpc("volume", decibelsOf), rtpc("lowPass", lowPassOf)],
        positioning: {
          listenerRelative: true,
          spatialisation: "position",
          attenuationEnabled: true,
          attenuation: "range",
        },
        ...(virtual && { virtual: { belowThreshold: "virtual", onReturn: "fromElapsed" } }),
      },
    ],
    events: Object.fromEntries(children.map(({ name }, voice) => [`voice${voice}`, name])),
  };
}

/** Starts the voices, each on its own emitter. Returns the game's work for one of its frames. */
export async function startCrowd(audio, { Events, Parameters }, voices: number, scale = 1) {
  await audio.load(...Object.values(Events));
  const emitters = Array.from({ length: voices }, () => audio.emitter());
  function move(seconds: number) {
    for (const [voice, emitter] of emitters.entries()) {
      const [x, y, z] = positionAt(voice, seconds);
      emitter.setPosition(x * scale, y * scale, z * scale);
      emitter.setParameter(Parameters.intensity, intensityAt(voice, seconds));
    }
  }
  move(0);
  for (const [voice, emitter] of emitters.entries()) emitter.post(Events[`voice${voice % VOICES}`]);
  await audio.flush();
  return move;
}

/** The level of both channels together, in dB. */
export function levelOf(channels: Float32Array[]) {
  let energy = 0;
  for (const samples of channels) for (const sample of samples) energy += sample * sample;
  return 10 * Math.log10(energy / channels[0].length);
}
