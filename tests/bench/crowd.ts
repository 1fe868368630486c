// The voice workload: looping sounds, each resampled, filtered, attenuated and panned.
import type { TitleSpec } from "../support/bank-writer/index.ts";

export const RATE = 48_000;
export const MEDIA_RATE = 44_100;
export const MEDIA_COUNT = 16;
export const VOICES = 256;
export const MAX_DISTANCE = 100;

export const BUSES = 16;
export const SEND_DECIBELS = -20;

/**
 * `filtered` is mono, on one bus. The others change that: no filter; stereo with no position; and
 * 16 buses, with a send from each voice to one reverb.
 */
export type Scene = "filtered" | "unfiltered" | "stereo" | "buses";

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

const rtpc = (property, valueOf) => ({
  parameter: "intensity",
  property,
  scaling: "none" as const,
  points: [0, 1].map((x): [number, number] => [x, valueOf(x)]),
});

function soundsOf(scene: Scene, media: Float32Array[]) {
  return Array.from({ length: VOICES }, (_, voice) => {
    const own = voice % MEDIA_COUNT;
    const isStereo = scene === "stereo";
    return {
      name: `sound_${scene}${voice}`,
      samples: isStereo ? [media[own], media[(own + 1) % MEDIA_COUNT]] : media[own],
      file: `${isStereo ? "stereo" : "mono"}${own}.wav`,
      sampleRate: MEDIA_RATE,
      loops: 0,
      pitch: centsOf(voice),
      ...(scene === "buses" && { outputBus: `bus${voice % BUSES}` }),
    };
  });
}

/**
 * Events `filtered0` to `filtered255`, and likewise for each scene. A voice beyond `MAX_DISTANCE`
 * goes virtual if `virtual` is set. `reverb` is the effect that `buses` sends to.
 */
export function crowdTitle({
  virtual = false,
  scenes = ["filtered"] as Scene[],
  reverb = null as object | null,
} = {}): TitleSpec {
  const media = Array.from({ length: MEDIA_COUNT }, (_, index) => samplesOf(index));
  const positioning = {
    listenerRelative: true,
    spatialisation: "position",
    attenuationEnabled: true,
    attenuation: "range",
  };
  const nodes = scenes.map((scene) => ({
    kind: "actorMixer",
    name: scene,
    outputBus: "sfx",
    children: soundsOf(scene, media),
    rtpcs: [
      rtpc("volume", decibelsOf),
      scene === "unfiltered" ? [] : rtpc("lowPass", lowPassOf),
    ].flat(),
    ...(scene !== "stereo" && { positioning }),
    ...(scene === "buses" && { userSends: ["reverb"], userSend0Volume: SEND_DECIBELS }),
    ...(virtual && { virtual: { belowThreshold: "virtual", onReturn: "fromElapsed" } }),
  }));
  const dryVolume: [number, number][] = [
    [0, 0],
    [MAX_DISTANCE, -Infinity],
  ];
  const sounds = nodes.flatMap(({ children }) => children);
  return {
    settings: { maxVoices: 10_000 },
    buses: [
      { name: "sfx" },
      { name: "reverb", kind: "auxBus", effects: [reverb] },
      ...Array.from({ length: BUSES }, (_, bus) => ({ name: `bus${bus}`, busVolume: -1 })),
    ],
    attenuations: { range: { curves: { dryVolume }, heightSpread: false } },
    nodes,
    events: Object.fromEntries(sounds.map(({ name }) => [name.replace("sound_", ""), name])),
  } as TitleSpec;
}

/** Starts the voices, each on its own emitter. Returns the game's work for one of its frames. */
export async function startCrowd(
  audio,
  { Events, Parameters },
  voices: number,
  scale = 1,
  scene: Scene = "filtered",
) {
  const events = Array.from({ length: VOICES }, (_, voice) => Events[scene + voice]);
  await audio.load(...events);
  const emitters = Array.from({ length: voices }, () => audio.emitter());
  function move(seconds: number) {
    for (const [voice, emitter] of emitters.entries()) {
      const [x, y, z] = positionAt(voice, seconds);
      emitter.setPosition(x * scale, y * scale, z * scale);
      emitter.setParameter(Parameters.intensity, intensityAt(voice, seconds));
    }
  }
  move(0);
  for (const [voice, emitter] of emitters.entries()) emitter.post(events[voice % VOICES]);
  await audio.flush();
  return move;
}

/** The level of both channels together, in dB. */
export function levelOf(channels: Float32Array[]) {
  let energy = 0;
  for (const samples of channels) for (const sample of samples) energy += sample * sample;
  return 10 * Math.log10(energy / channels[0].length);
}
