import type { Effect, PluginContext } from "../../engine/plugin.ts";
import type { StereoDelayInput, StereoDelaySettings } from "../../link/effects/stereo-delay.ts";
import { Biquad, FILTER_TYPES } from "../dsp/biquad.ts";
import { BlockSmoother } from "../dsp/block-smoother.ts";
import { Echo, loopTrips } from "../dsp/echo.ts";
import { choose, clamp, isOn, levelToGain } from "../dsp/numbers.ts";
import { Smoother } from "../dsp/smoother.ts";

const INPUTS: StereoDelayInput[] = ["side", "center", "sideAndCenter", "none"];

class Side {
  readonly echo: Echo;
  readonly filter: Biquad;
  readonly feedback: BlockSmoother;
  /** From this line into the other. */
  readonly crossfeed: BlockSmoother;
  readonly wet = new Float32Array(128);
  readonly #feed = new Float32Array(128);
  readonly #own: BlockSmoother;
  readonly #opposite: BlockSmoother;

  constructor(sampleRate: number, time: number) {
    // A whole block is read before any of it is written.
    this.echo = new Echo(sampleRate, time, Math.max(0.03, 128 / sampleRate), 2);
    this.filter = new Biquad(sampleRate);
    this.feedback = new BlockSmoother(sampleRate);
    this.crossfeed = new BlockSmoother(sampleRate);
    this.#own = new BlockSmoother(sampleRate);
    this.#opposite = new BlockSmoother(sampleRate);
  }

  set(
    settings: StereoDelaySettings,
    input: StereoDelayInput,
    time: number,
    feedback: number,
    crossfeed: number,
  ): void {
    // Stereo has its centre folded into both sides already.
    const source = choose(input, INPUTS);
    this.#own.set(source === "center" ? 0.5 : source === "none" ? 0 : 1);
    this.#opposite.set(source === "center" ? 0.5 : 0);
    this.echo.setTime(time);
    this.feedback.set(feedback);
    this.crossfeed.set(crossfeed);
    this.filter.set(
      choose(settings.filterType, FILTER_TYPES),
      settings.filterFrequency ?? 1000,
      clamp(settings.filterGain ?? 0, -24, 24),
      clamp(settings.filterQ ?? 1, 0.1, 20),
    );
  }

  /** Feeds the line for a block. Both lines must have been read first. */
  feed(own: Float32Array, opposite: Float32Array, other: Side, frames: number): void {
    const ownShare = this.#own.block(frames);
    const oppositeShare = this.#opposite.block(frames);
    const back = this.feedback.block(frames);
    const across = other.crossfeed.block(frames);
    const feed = this.#feed;
    for (let i = 0; i < frames; i++) {
      const input = own[i] * ownShare[i] + opposite[i] * oppositeShare[i];
      feed[i] = input + this.wet[i] * back[i] + other.wet[i] * across[i];
    }
    this.echo.writeBlock(feed, frames);
  }
}

/** The gain of a trip round two coupled loops: their matrix's greater eigenvalue. */
function loopGain(left: number, right: number, crossings: number): number {
  return (left + right) / 2 + Math.sqrt(((left - right) / 2) ** 2 + crossings);
}

function returnGain(on: boolean, decibels: number): number {
  return isOn(on) ? levelToGain(decibels, -48, 0) : 0;
}

export function createEffect(
  { sampleRate, channels }: PluginContext,
  initial: StereoDelaySettings,
): Effect<StereoDelaySettings> {
  const left = new Side(sampleRate, initial.leftTime);
  const right = new Side(sampleRate, initial.rightTime);
  const dry = new Smoother(sampleRate);
  const wet = new BlockSmoother(sampleRate);
  const loop = { gain: 0 };

  function update(settings: StereoDelaySettings): void {
    const leftBack = returnGain(settings.feedbackOn, settings.leftFeedback);
    const rightBack = returnGain(settings.feedbackOn, settings.rightFeedback);
    const leftAcross = returnGain(settings.crossfeedOn, settings.leftCrossfeed);
    const rightAcross = returnGain(settings.crossfeedOn, settings.rightCrossfeed);
    loop.gain = loopGain(leftBack, rightBack, leftAcross * rightAcross);
    // A loop that would run away sustains instead.
    const tame = 1 / Math.max(1, loop.gain);
    left.set(settings, settings.leftInput, settings.leftTime, leftBack * tame, leftAcross * tame);
    right.set(
      settings,
      settings.rightInput,
      settings.rightTime,
      rightBack * tame,
      rightAcross * tame,
    );
    dry.set(levelToGain(settings.dryLevel, -96, 24));
    wet.set(levelToGain(settings.wetLevel, -96, 24));
  }

  function process(buffers: Float32Array[], frames: number): void {
    const first = buffers[0];
    const last = buffers[channels - 1];
    left.echo.readBlock(left.wet, frames);
    right.echo.readBlock(right.wet, frames);
    left.feed(first, last, right, frames);
    right.feed(last, first, left, frames);
    left.filter.process(left.wet, frames);
    right.filter.process(right.wet, frames);
    dry.scale(buffers, frames);
    const wetGains = wet.block(frames);
    for (let i = 0; i < frames; i++) {
      // In mono, both lines land on the one channel at half their level.
      const gain = (wetGains[i] * channels) / 2;
      first[i] += gain * left.wet[i];
      last[i] += gain * right.wet[i];
    }
  }

  function tail(): number {
    if (wet.peak() === 0) return 0;
    const crossing = left.crossfeed.peak() + right.crossfeed.peak() > 0 ? 1 : 0;
    const trips = loopTrips(loop.gain) + crossing;
    return (
      Math.ceil(Math.max(left.echo.length(), right.echo.length()) * trips) + left.filter.tail()
    );
  }

  update(initial);
  return { update, process, tail };
}

export const widening = "echo";
