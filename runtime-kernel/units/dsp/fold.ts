/** Sums channels into one, each at -3 dB unless it is alone. */
export function foldToMono(buffers: Float32Array[], mono: Float32Array, frames: number): void {
  const gain = buffers.length > 1 ? Math.SQRT1_2 : 1;
  mono.fill(0);
  for (let channel = 0; channel < buffers.length; channel++) {
    const samples = buffers[channel];
    for (let i = 0; i < frames; i++) mono[i] += samples[i] * gain;
  }
}
