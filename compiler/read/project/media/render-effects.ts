// Runs the kernel's own effects over whole sounds, as Wwise does for a slot whose Render is ticked.
import { BLOCK_FRAMES, clamp } from "../../../../runtime-kernel/engine/math.ts";
import type {
  PluginContext,
  PluginUnit,
  Source,
} from "../../../../runtime-kernel/engine/plugin.ts";
import type { PluginRecord } from "../../../../runtime-kernel/link/plugin.ts";
import type { UnitCode } from "../../../../runtime-kernel/link/unit.ts";
import * as constructors from "../../../../runtime-kernel/link/v2.ts";
import { UnitLoader } from "../../../../runtime-kernel/node/unit-loader.ts";
import { timeStretch } from "../../../effects/time-stretch.ts";
import type { Samples } from "../../../model/media.ts";
import type { Range } from "../../../model/values.ts";
import type { RenderedEffect } from "./recipe.ts";

/** For an effect that never dies away. */
const LONGEST_TAIL_SECONDS = 60;

const loader = new UnitLoader();

function load(unit: UnitCode): void {
  if (unit.name in loader.registry) return;
  unit.needs?.forEach(load);
  loader.add(unit);
}

function prepare(
  { name, settings }: RenderedEffect,
  sampleRate: number,
  channels: number,
): [PluginUnit<object>, PluginContext, object] {
  const construct = Reflect.get(constructors, name) as (settings: object) => PluginRecord;
  const record = construct(settings);
  load(record.unit);
  const context: PluginContext = {
    sampleRate,
    channels,
    random: () => 0.5,
    setParameter: () => {},
    downstreamVolume: () => 0,
    isFixed: () => true,
  };
  return [loader.registry[record.unit.name] as PluginUnit<object>, context, record.settings];
}

/** The length of a sound after an effect, worked out with no rendering. */
export function lengthAfter(
  effect: RenderedEffect,
  frames: number,
  sampleRate: number,
  channels: number,
): number {
  const [unit, context, settings] = prepare(effect, sampleRate, channels);
  if (!unit.createEffect) {
    const { min, max } = timeStretch.fields.stretch as Range;
    return Math.round((frames * clamp(Number(effect.settings.stretch ?? 100), min, max)) / 100);
  }
  const tail = unit.createEffect(context, settings).tail();
  return frames + Math.ceil(Math.min(tail, LONGEST_TAIL_SECONDS * sampleRate));
}

function sourceOf(channels: Float32Array[]): Source {
  let position = 0;
  return {
    channels: channels.length,
    read(buffers, frames) {
      const count = Math.min(frames, channels[0].length - position);
      channels.forEach((samples, index) =>
        buffers[index].set(samples.subarray(position, position + count)),
      );
      position += count;
      return count;
    },
  };
}

/** The first `frames` of what an effect makes of a sound, and of the silence after it. */
export function renderEffect(
  effect: RenderedEffect,
  { sampleRate, channels }: Samples,
  frames: number,
  response?: Samples,
): Float32Array[] {
  const [unit, context, settings] = prepare(effect, sampleRate, channels.length);
  const input = sourceOf(channels);
  const source = unit.createLengthEffect?.(context, settings, input) ?? input;
  const inPlace = unit.createEffect?.(context, settings, response);
  const output = channels.map(() => new Float32Array(frames));
  const block = channels.map(() => new Float32Array(BLOCK_FRAMES));
  for (let at = 0, hasEnded = false; at < frames; at += BLOCK_FRAMES) {
    const count = Math.min(BLOCK_FRAMES, frames - at);
    const read: number = hasEnded ? 0 : source.read(block, count, 1);
    hasEnded = read < count;
    for (const samples of block) samples.fill(0, read);
    inPlace?.process(block, count);
    block.forEach((samples, index) => output[index].set(samples.subarray(0, count), at));
  }
  return output;
}
