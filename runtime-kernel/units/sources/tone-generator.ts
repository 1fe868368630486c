import type { PluginContext } from "../../engine/plugin.ts";
import type { ToneGeneratorSettings } from "../../link/sources/tone-generator.ts";
import { BlockSmoother } from "../dsp/block-smoother.ts";
import { BLOCK } from "../dsp/mix.ts";
import { Noise } from "../dsp/noise.ts";
import { choose, clamp, isOn, levelToGain } from "../dsp/numbers.ts";
import { Oscillator } from "../dsp/oscillator.ts";
import { Passes, type TimedSource } from "../dsp/passes.ts";
import { Smoother } from "../dsp/smoother.ts";
import { ToneEnvelope } from "../dsp/tone-envelope.ts";

const WAVES = ["sine", "triangle", "square", "saw", "whiteNoise", "pinkNoise"] as const;
const SWEEP_TYPES = ["linear", "logarithmic"];

function between(share: number, min = 0, max = 0): number {
  return min + (max - min) * share;
}

export function createSource(
  context: PluginContext,
  initial: ToneGeneratorSettings,
  loops: number,
): TimedSource<ToneGeneratorSettings> {
  const { sampleRate } = context;
  const startDraw = context.random();
  const stopDraw = context.random();
  const noise = new Noise(sampleRate, context.random());
  const oscillator = new Oscillator(BLOCK);
  const envelope = new ToneEnvelope(sampleRate);
  const passes = new Passes(loops);
  const start = new Smoother(sampleRate);
  const stop = new Smoother(sampleRate);
  const gain = new Smoother(sampleRate);
  /** What a change of the envelope would have jumped by. It fades away. */
  const step = new Smoother(sampleRate).jump(0);
  const shares = WAVES.map(() => new BlockSmoother(sampleRate));
  const mixed = new Float64Array(BLOCK);
  let sweeps = false;
  let logarithmic = false;

  function update(to: ToneGeneratorSettings): void {
    const startOffset = between(startDraw, to.startRandomMin, to.startRandomMax);
    const stopOffset = between(stopDraw, to.stopRandomMin, to.stopRandomMax);
    start.set(clamp(to.startFrequency + startOffset, 20, 20000));
    stop.set(clamp((to.stopFrequency ?? 1000) + stopOffset, 20, 20000));
    gain.set(levelToGain(to.gain, -96.3, 0));
    const before = envelope.at(passes.position);
    envelope.set(to);
    const jump = before - envelope.at(passes.position);
    if (jump && Number.isFinite(jump)) step.jump(step.value + jump).set(0);
    const chosen = choose(to.waveform, WAVES);
    for (let i = 0; i < WAVES.length; i++) shares[i].set(WAVES[i] === chosen ? 1 : 0);
    sweeps = isOn(to.sweep);
    logarithmic = choose(to.sweepType ?? "linear", SWEEP_TYPES) === "logarithmic";
  }

  function render(count: number, speed: number): Float64Array {
    oscillator.advance(count, 1);
    mixed.fill(0);
    for (let i = 0; i < WAVES.length; i++) {
      if (shares[i].peak() === 0) continue;
      const wave = WAVES[i];
      const samples =
        wave === "whiteNoise" || wave === "pinkNoise"
          ? noise.render(wave === "pinkNoise" ? "pink" : "white", count, speed)
          : oscillator.render(wave);
      const share = shares[i].block(count);
      for (let frame = 0; frame < count; frame++) mixed[frame] += share[frame] * samples[frame];
    }
    return mixed;
  }

  update(initial);
  return {
    channels: 1,
    update,
    break: () => passes.break(),
    framesLeft: (speed) => passes.framesLeft(envelope.length, speed),
    read(buffers: Float32Array[], frames: number, speed: number): number {
      const output = buffers[0];
      let count = 0;
      for (; count < frames && passes.playing(envelope.length); count++, passes.position += speed) {
        const progress = sweeps ? passes.position / envelope.length : 0;
        const from = start.next();
        const to = stop.next();
        const hertz = logarithmic ? from * (to / from) ** progress : from + (to - from) * progress;
        oscillator.steps[count] = (hertz * speed) / sampleRate;
        output[count] = (envelope.at(passes.position) + step.next()) * gain.next();
      }
      const wave = render(count, speed);
      for (let frame = 0; frame < count; frame++) output[frame] *= wave[frame];
      return count;
    },
  };
}
