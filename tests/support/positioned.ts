import { expect } from "vitest";
import { compiled } from "./compiled.ts";

/** An endless sound that holds one level a channel, so that the output reads as its gains. */
export const level = (...levels: number[]) => ({
  samples: levels.map((value) => new Float32Array(480).fill(value)),
  format: "float32" as const,
  loops: 0,
});

/** Straight in amplitude, from full at 0 to silence at 100. */
export const FADE = [
  [0, 0],
  [100, -Infinity],
] as [number, number][];

export const IN_3D = {
  listenerRelative: true,
  spatialisation: "position",
  attenuationEnabled: true,
} as const;

/** A title whose event `go` plays one 3D sound, with an attenuation of these settings. */
export function titleWith(attenuation = {}, sound: Record<string, any> = {}, rest = {}) {
  return compiled({
    attenuations: { range: { curves: {}, heightSpread: false, ...attenuation } },
    events: {
      go: {
        ...level(1),
        ...sound,
        positioning: { ...IN_3D, attenuation: "range", ...sound.positioning },
      },
    },
    ...rest,
  });
}

/** Left and right, once any ramp has ended. */
export async function settled(audio, seconds = 0.04) {
  const channels = await audio.step(seconds);
  expect(audio.diagnostics).toEqual([]);
  return channels.map((samples) => samples.at(-1));
}

/** Posts `go` on an emitter at a position, after any other calls. */
export function playAt(title, position?, prepare = (_emitter, _audio) => {}, options = {}) {
  const audio = title.start(options);
  const emitter = audio.emitter();
  if (position) emitter.setPosition(...position);
  prepare(emitter, audio);
  emitter.post(title.Events.go);
  return { audio, emitter };
}

export const heardAt = (...settings: Parameters<typeof playAt>) =>
  settled(playAt(...settings).audio);

export const near = (...values: number[]) => values.map((value) => expect.closeTo(value, 3));

/** A mono sound of this gain, straight ahead. */
export const centred = (gain: number) => near(gain * Math.SQRT1_2, gain * Math.SQRT1_2);

/** A point on the horizon, in degrees to the right of a right-handed listener's front. */
export const bearing = (degrees: number, distance = 10) => [
  distance * Math.sin((degrees * Math.PI) / 180),
  0,
  -distance * Math.cos((degrees * Math.PI) / 180),
];
