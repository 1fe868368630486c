import { describePlugin, pluginDefinitions } from "../../compiler/effects/index.ts";
import * as convolutionReverb from "../../runtime-kernel/units/effects/convolution-reverb.ts";
import * as harmonizer from "../../runtime-kernel/units/effects/harmonizer.ts";
import * as matrixReverb from "../../runtime-kernel/units/effects/matrix-reverb.ts";
import * as pitchShifter from "../../runtime-kernel/units/effects/pitch-shifter.ts";
import * as roomVerb from "../../runtime-kernel/units/effects/room-verb.ts";
import * as timeStretch from "../../runtime-kernel/units/effects/time-stretch.ts";
import * as audioInput from "../../runtime-kernel/units/sources/audio-input.ts";
import * as silence from "../../runtime-kernel/units/sources/silence.ts";
import * as sine from "../../runtime-kernel/units/sources/sine.ts";
import * as synthOne from "../../runtime-kernel/units/sources/synth-one.ts";
import * as toneGenerator from "../../runtime-kernel/units/sources/tone-generator.ts";
import { loopsInUse } from "./both-loops.ts";
import { seeded } from "./measure.ts";

const UNITS = {
  convolutionReverb,
  harmonizer,
  matrixReverb,
  pitchShifter,
  roomVerb,
  timeStretch,
  audioInput,
  silence,
  sine,
  synthOne,
  toneGenerator,
};

export const RATES = [44100, 48000, 96000];
export const FORMATS = RATES.flatMap((sampleRate) =>
  [1, 2].map((channels) => ({ sampleRate, channels })),
);

/** The plug-ins that `start` can play. */
export const playable = pluginDefinitions.filter(({ name }) => name in UNITS);

export const fieldsOf = (name) => pluginDefinitions.find((each) => each.name === name).fields;

/** Block lengths that visit everything from 1 to 128. */
export function unevenBlocks() {
  let count = 0;
  return () => 1 + ((count++ * 37) % 128);
}

/** Settings at one end or the other of every range: all low, all high, then `count` mixtures. */
export function cornersOf(name, count) {
  const random = seeded();
  const corner = (pick) =>
    Object.fromEntries(
      Object.entries(fieldsOf(name)).map(([key, field]) => {
        const ends = field.choices ?? ("min" in field ? [field.min, field.max] : [false, true]);
        const end = () => ends[Math.floor(pick() * ends.length)];
        return [key, Array.isArray(field.default) ? Array.from({ length: 16 }, end) : end()];
      }),
    );
  return [() => 0, () => 0.999, ...Array(count).fill(random)].map(corner);
}

function recording(channels) {
  let position = 0;
  return {
    channels: channels.length,
    read(buffers, frames) {
      const count = Math.min(frames, channels[0].length - position);
      channels.forEach((samples, side) =>
        buffers[side].set(samples.subarray(position, position + count)),
      );
      position += count;
      return count;
    },
  };
}

/**
 * Plays a plug-in, made from what the compiler emits for its defaults and `changes`. An effect is
 * fed `input`, a list of channels, then silence. `keepAll` keeps the settings that nothing hears.
 */
export function start(name, changes = {}, options = {}) {
  const { input = [[]], sampleRate = 48000, blocks = () => 128, loops = 1, speed = 1 } = options;
  const defaults = Object.entries(fieldsOf(name)).map(([key, field]) => [key, field.default]);
  const all = { ...Object.fromEntries(defaults), ...changes };
  const definition = pluginDefinitions.find((each) => each.name === name);
  const known = describePlugin(definition, all, { rtpcs: [], states: [] });
  const settings = options.keepAll ? all : known.settings;
  const context = {
    sampleRate,
    channels: input.length,
    random: seeded(),
    ...loopsInUse(),
    ...options.context,
  };
  const { createEffect, createLengthEffect, createSource } = UNITS[name];
  const unit =
    createEffect?.(context, settings, options.response) ??
    createLengthEffect?.(context, settings, recording(input)) ??
    createSource(context, settings, loops);
  const block = Array.from({ length: unit.channels ?? input.length }, () => new Float32Array(128));
  let position = 0;

  function step(frames) {
    // What a unit finds beyond its frames is stale, and must not be heard.
    for (const samples of block) samples.fill(NaN);
    if (unit.read) return unit.read(block, frames, speed);
    block.forEach((samples, side) => {
      samples.fill(0, 0, frames).set(input[side].slice(position, position + frames));
    });
    position += frames;
    unit.process(block, frames);
    return frames;
  }

  return {
    unit,
    known,
    set: (more) => unit.update({ ...Object.assign(settings, more) }),
    /** Gives fewer frames if it ends. */
    run(length) {
      const output = block.map(() => new Float32Array(length));
      let done = 0;
      for (let ended = false; done < output[0].length && !ended;) {
        const wanted = Math.min(blocks(), output[0].length - done);
        const got = step(wanted);
        block.forEach((samples, side) => output[side].set(samples.subarray(0, got), done));
        done += got;
        ended = got < wanted;
      }
      return output.map((samples) => samples.subarray(0, done));
    },
  };
}
