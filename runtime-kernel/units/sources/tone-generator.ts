import type { PluginContext } from "../../engine/plugin.ts";
import type { ToneGeneratorSettings } from "../../link/sources/tone-generator.ts";
import { BLOCK } from "../dsp/mix.ts";
import { Noise } from "../dsp/noise.ts";
import { clamp, isOn, levelToGain } from "../dsp/numbers.ts";
import { Oscillator } from "../dsp/oscillator.ts";
import { Passes, type TimedSource } from "../dsp/passes.ts";
import { Smoother } from "../dsp/smoother.ts";

interface Envelope {
  /** In frames. */
  length: number;
  at(position: number): number;
}

/** Straight lines in amplitude. A fixed duration is a sustain at full level. */
function envelopeOf(settings: ToneGeneratorSettings, sampleRate: number): Envelope {
  const frames = (seconds = 0): number => Math.round(clamp(seconds, 0, 3600) * sampleRate);
  if (settings.mode === "fixed") {
    return { length: frames(Math.max(0.001, settings.duration ?? 1)), at: () => 1 };
  }
  const attack = frames(settings.attack);
  const decay = frames(settings.decay);
  const release = frames(settings.release);
  const length = attack + decay + frames(settings.sustainTime ?? 1) + release;
  const sustain = levelToGain(settings.sustainLevel ?? -12, -96.3, 0);
  return {
    length,
    at(position: number): number {
      if (position < attack) return position / attack;
      if (position < attack + decay) return 1 + ((sustain - 1) * (position - attack)) / decay;
      return sustain * Math.min(1, (length - position) / release);
    },
  };
}

export function createSource(
  context: PluginContext,
  initial: ToneGeneratorSettings,
  loops: number,
): TimedSource<ToneGeneratorSettings> {
  const { sampleRate } = context;
  const draw = (min = 0, max = 0): number => min + (max - min) * context.random();
  const startOffset = draw(initial.startRandomMin, initial.startRandomMax);
  const stopOffset = draw(initial.stopRandomMin, initial.stopRandomMax);
  const noise = new Noise(sampleRate, context.random());
  const oscillator = new Oscillator(BLOCK);
  const { waveform } = initial;
  const color = waveform.endsWith("Noise")
    ? waveform === "pinkNoise"
      ? "pink"
      : "white"
    : undefined;
  const sweeps = isOn(initial.sweep);
  const logarithmic = initial.sweepType === "logarithmic";
  const envelope = envelopeOf(initial, sampleRate);
  const passes = new Passes(loops);
  const start = new Smoother(sampleRate);
  const stop = new Smoother(sampleRate);
  const gain = new Smoother(sampleRate);

  function update(settings: ToneGeneratorSettings): void {
    start.set(clamp(settings.startFrequency + startOffset, 20, 20000));
    stop.set(clamp((settings.stopFrequency ?? 1000) + stopOffset, 20, 20000));
    gain.set(levelToGain(settings.gain, -96.3, 0));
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
        output[count] = envelope.at(passes.position) * gain.next();
      }
      oscillator.advance(count, 1);
      const wave = color ? noise.render(color, count, speed) : oscillator.render(waveform);
      for (let frame = 0; frame < count; frame++) output[frame] *= wave[frame];
      return count;
    },
  };
}
