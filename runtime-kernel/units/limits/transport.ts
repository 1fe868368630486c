import { clamp, type Sampler, type Voice } from "../../engine/index.ts";
import type { Controllable } from "../actions/controllable.ts";

/** Moves a voice's source while it is not heard. */
export interface Transport {
  /** Lets `frames` go by, and returns how many of them the source had left. */
  skip: (frames: number) => number;
  /** Back to the start, with its loops counted afresh. */
  rewind(): void;
}

/** Stands in for `skip` where no time is to pass. */
export function hold(frames: number): number {
  return frames;
}

function mediaTransport(voice: Voice, sampler: Sampler): Transport {
  const ratio = sampler.shape.sampleRate / voice.engine.sampleRate;
  return {
    skip(frames: number): number {
      const step = voice.speed * ratio;
      const left = sampler.length - sampler.position;
      const count = left > frames * step ? frames : clamp(Math.ceil(left / step), 0, frames);
      sampler.position += count * step;
      sampler.moved?.();
      return count;
    },
    rewind(): void {
      sampler.position = 0;
      sampler.moved?.();
    },
  };
}

/** Only a source plug-in knows its own length, so one that will end is run, without its effects. */
function pluginTransport(voice: Voice & Controllable): Transport {
  const { node, engine, outlet } = voice;
  let source = voice.source;
  let stages: (() => void)[] = [];
  let broken = false;

  // Each opening of the source sets its own.
  function watchBreak(): void {
    const breakSource = voice.break;
    if (!breakSource) return;
    voice.break = (): void => {
      broken = true;
      breakSource();
    };
  }

  watchBreak();
  voice.source = {
    channels: source.channels,
    get waiting(): boolean {
      return !!source.waiting;
    },
    read: (buffers, frames, speed) => source.read(buffers, frames, speed),
  };
  return {
    skip: (frames) =>
      node.loops === 0 && !broken ? frames : source.read(engine.voiceScratch, frames, voice.speed),
    rewind(): void {
      for (const stage of stages) outlet.stages.splice(outlet.stages.indexOf(stage), 1);
      const kept = outlet.stages.length;
      const loops = node.loops === 0 ? 0 : Math.max(Math.round(engine.draw(node.loops ?? 1)), 1);
      source = voice.open(node.source, broken ? 1 : loops);
      stages = outlet.stages.slice(kept);
      watchBreak();
    },
  };
}

/** Call it before effects wrap the voice's source. */
export function transportOf(voice: Voice): Transport {
  return voice.sampler ? mediaTransport(voice, voice.sampler) : pluginTransport(voice);
}
