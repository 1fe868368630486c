import { MEDIA_RATE, RATE } from "./crowd.ts";

export const toneOf = (hertz: number) =>
  Float32Array.from(
    { length: MEDIA_RATE },
    (_, frame) => Math.sin((2 * Math.PI * hertz * frame) / MEDIA_RATE) / 2,
  );

/** The power of all but the tone, in dB against it. `hertz` must be a multiple of 10. */
export function residueOf(output: Float32Array, hertz: number) {
  const samples = output.subarray(0.1 * RATE, 0.4 * RATE);
  let [inPhase, quadrature, total] = [0, 0, 0];
  for (const [frame, sample] of samples.entries()) {
    const angle = (2 * Math.PI * hertz * frame) / RATE;
    inPhase += sample * Math.cos(angle);
    quadrature += sample * Math.sin(angle);
    total += sample * sample;
  }
  const tone = (2 * (inPhase ** 2 + quadrature ** 2)) / samples.length;
  return 10 * Math.log10((total - tone) / tone);
}
