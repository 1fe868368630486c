/** Measures of sound that share no code with the kernel. */

export const decibels = (power) => 10 * Math.log10(power);
export const cents = (ratio) => 1200 * Math.log2(ratio);

export function dot(first, second) {
  let sum = 0;
  for (let i = 0; i < first.length; i++) sum += first[i] * second[i];
  return sum;
}

export const energy = (samples) => dot(samples, samples);
export const correlation = (a, b) => dot(a, b) / Math.sqrt(energy(a) * energy(b));

/** NaN if any sample is. */
export function peak(samples) {
  let most = 0;
  for (let i = 0; i < samples.length; i++) most = Math.max(most, Math.abs(samples[i]));
  return most;
}

export const largestError = (samples, expected) => peak(samples.map((x, i) => x - expected(i)));

/** The largest second difference over the peak: tiny for a low tone, and large at any step. */
export function roughness(samples) {
  const bends = samples.subarray(2).map((x, i) => x - 2 * samples[i + 1] + samples[i]);
  return peak(bends) / peak(samples);
}

export function seeded(seed = 1) {
  let state = Math.floor(1e9 * Math.sqrt(seed + 0.5));
  return () => (state = (state * 48271) % 2147483647) / 2147483647;
}

export function whiteNoise(length, seed = 1) {
  const random = seeded(seed);
  return new Float32Array(length).map(() => 2 * random() - 1);
}

export function sineWave(length, hertz, sampleRate) {
  return new Float32Array(length).map((_, i) => Math.sin((2 * Math.PI * hertz * i) / sampleRate));
}

/** Power by bin, under a Blackman-Harris window, of the longest power of two that fits. */
export function spectrum(samples) {
  const size = 2 ** Math.floor(Math.log2(samples.length));
  const real = new Float64Array(size).map((_, i) => {
    const cosine = (harmonic) => Math.cos((2 * Math.PI * harmonic * i) / size);
    return samples[i] * (0.35875 - 0.48829 * cosine(1) + 0.14128 * cosine(2) - 0.01168 * cosine(3));
  });
  const imaginary = new Float64Array(size);
  for (let half = size / 2; half >= 1; half /= 2) {
    for (let k = 0; k < half; k++) {
      const cosine = Math.cos((Math.PI * k) / half);
      const sine = -Math.sin((Math.PI * k) / half);
      for (let i = k; i < size; i += 2 * half) {
        const x = real[i] - real[i + half];
        const y = imaginary[i] - imaginary[i + half];
        real[i] += real[i + half];
        imaginary[i] += imaginary[i + half];
        real[i + half] = x * cosine - y * sine;
        imaginary[i + half] = x * sine + y * cosine;
      }
    }
  }
  return new Float64Array(size / 2).map((_, bin) => {
    let reversed = 0;
    for (let bit = 1; bit < size; bit *= 2) reversed = 2 * reversed + (bin & bit ? 1 : 0);
    return real[reversed] ** 2 + imaginary[reversed] ** 2;
  });
}

export function bandPower(power, sampleRate, low, high) {
  const binOf = (hertz) => Math.round((hertz * 2 * power.length) / sampleRate);
  return power.subarray(binOf(low), binOf(high)).reduce((sum, x) => sum + x, 0);
}

/** The frequency of the strongest partial. */
export function pitchOf(samples, sampleRate) {
  const power = spectrum(samples);
  const bin = power.indexOf(peak(power));
  const [below, at, above] = [-1, 0, 1].map((side) => Math.log(power[bin + side]));
  return (
    ((bin + (below - above) / (2 * (below - 2 * at + above))) * sampleRate) / (2 * power.length)
  );
}

/** The time that a band takes to fall by 60 dB, from a line fitted to Schroeder's curve. */
export function decayTime(response, sampleRate, low, high) {
  const size = 2 ** Math.round(Math.log2(sampleRate / 48));
  const hop = size / 2;
  const left = [];
  for (let start = response.length - size, sum = 0; start >= 0; start -= hop) {
    sum += bandPower(spectrum(response.subarray(start, start + size)), sampleRate, low, high);
    left.unshift(sum);
  }
  const points = left
    .map((sum, index) => ({ time: (index * hop) / sampleRate, level: decibels(sum / left[0]) }))
    .filter(({ level }) => level < -5 && level > -40);
  const middle = points.reduce((sum, { time }) => sum + time, 0) / points.length;
  const times = points.map(({ time }) => time - middle);
  return (
    (-60 * energy(times)) /
    dot(
      times,
      points.map(({ level }) => level),
    )
  );
}
