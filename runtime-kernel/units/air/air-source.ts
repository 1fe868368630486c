import type { PluginContext } from "../../engine/plugin.ts";
import type { AirSettings } from "../../link/sources/air.ts";
import { BLOCK } from "../dsp/mix.ts";
import { choose, clamp } from "../dsp/numbers.ts";
import type { TimedSource } from "../dsp/passes.ts";
import { Automation, eitherWay, type Moment } from "./automation.ts";
import { Shifts, type Resonator } from "./resonator.ts";

/** How often Wwise reads the curves, without oversampling. */
export const CONTROL_SECONDS = 1024 / 48000;
/** The fade at each end, against clicks. @inferred */
const EDGE_SECONDS = 0.002;

const CHANNELS = ["mono", "stereo", "quad"] as const;

export function channelsOf(settings: AirSettings): AirSettings["channels"] {
  return choose(settings.channels, CHANNELS);
}

/** What moves the air past the deflectors. */
export interface Scene<Settings> {
  readonly resonators: readonly Resonator[];
  /** The time from one reading of the curves to the next. */
  readonly stepSeconds: number;
  update(settings: Settings): void;
  /** Gives each resonator its pitch, level and placement. */
  moveTo(moment: Moment): void;
  /** Filters a channel of the deflectors' sum. */
  colour?(samples: Float64Array, channel: number, start: number, end: number): void;
}

/** Plays a scene in steps. Each reads the curves at its end, and the resonators glide there. */
export class AirSource<Settings extends AirSettings> implements TimedSource<Settings> {
  readonly channels: number;
  readonly #scene: Scene<Settings>;
  readonly #context: PluginContext;
  #settings: Settings;
  readonly #frequencyShift: Automation<"frequencyShift">;
  readonly #qShift: Automation<"qShift">;
  readonly #gain: Automation<"gain">;
  readonly #moment: Moment = { progress: 0, time: 0, elapsed: 0, pitch: 1 };
  readonly #shifts = new Shifts();
  readonly #sums = [new Float64Array(BLOCK), new Float64Array(BLOCK)];
  #rate = 1;
  /** Those after this one. */
  #passesLeft = 0;
  /** This pass's length, at a rate of 1. */
  #passFrames = 0;
  /** Frames left of this step. */
  #stepLeft = 0;
  #stepLength = 0;
  #isFirstStep = true;
  #isLastStep = false;

  constructor(context: PluginContext, settings: Settings, loops: number, scene: Scene<Settings>) {
    this.channels = channelsOf(settings) === "mono" ? 1 : 2;
    this.#scene = scene;
    this.#context = context;
    this.#settings = settings;
    this.#frequencyShift = new Automation("frequencyShift", settings, context.random, -8, 8);
    this.#qShift = new Automation("qShift", settings, context.random, -8, 8);
    this.#gain = new Automation("gain", settings, context.random, -96.3, 48);
    this.#passesLeft = (loops || Infinity) - 1;
    this.update(settings);
    this.#beginPass();
  }

  update(settings: Settings): void {
    this.#settings = settings;
    this.#rate = clamp(settings.playbackRate, 0.1, 10);
    this.#frequencyShift.update(settings);
    this.#qShift.update(settings);
    this.#gain.update(settings);
    this.#scene.update(settings);
  }

  break(): void {
    this.#passesLeft = 0;
  }

  framesLeft(speed: number): number {
    if (this.#passesLeft && this.#settings.durationRandom) return Infinity;
    const frames = (this.#passesLeft + 1 - this.#moment.progress) * this.#passFrames;
    return this.#stepLeft + Math.round(frames / (this.#rate * speed));
  }

  read(buffers: Float32Array[], frames: number, speed: number): number {
    const { resonators } = this.#scene;
    const sums = this.#sums;
    sums[0].fill(0);
    sums[1].fill(0);
    this.#moment.pitch = speed;
    let made = 0;
    while (made < frames && (this.#stepLeft > 0 || this.#beginStep())) {
      const end = Math.min(frames, made + this.#stepLeft);
      for (let i = 0; i < resonators.length; i++) resonators[i].add(sums[0], sums[1], made, end);
      for (let channel = 0; channel < this.channels; channel++) {
        this.#scene.colour?.(sums[channel], channel, made, end);
        this.#write(sums[channel], buffers[channel], made, end);
      }
      this.#stepLeft -= end - made;
      made = end;
    }
    return made;
  }

  #write(sum: Float64Array, output: Float32Array, start: number, end: number): void {
    for (let frame = start; frame < end; frame++) output[frame] = sum[frame];
    if (!this.#isFirstStep && !this.#isLastStep) return;
    const edge = Math.min(EDGE_SECONDS * this.#context.sampleRate, this.#stepLength);
    for (let frame = start, left = this.#stepLeft; frame < end; frame++, left--) {
      if (this.#isFirstStep) output[frame] *= Math.min((this.#stepLength - left) / edge, 1);
      if (this.#isLastStep) output[frame] *= Math.min(left / edge, 1);
    }
  }

  #beginPass(): void {
    const { duration, durationRandom = 0 } = this.#settings;
    const offset = durationRandom ? eitherWay(this.#context.random) * durationRandom : 0;
    this.#passFrames = clamp(duration + offset, 0.1, 7200) * this.#context.sampleRate;
    this.#moment.progress = 0;
  }

  /** False once the last pass has ended. */
  #beginStep(): boolean {
    const moment = this.#moment;
    const { sampleRate } = this.#context;
    if (this.#isLastStep) return false;
    this.#isFirstStep = this.#stepLength === 0;
    if (this.#isFirstStep) this.#aim(0);
    if (moment.progress === 1) {
      // A Break during a pass's last step ends it one step later, since that step had no fade.
      if (this.#passesLeft > 0) this.#beginPass();
      this.#passesLeft = Math.max(this.#passesLeft - 1, 0);
    }
    const pace = (this.#rate * moment.pitch) / this.#passFrames;
    const remaining =
      moment.progress < 1 ? (1 - moment.progress) / pace : EDGE_SECONDS * sampleRate;
    const usual = Math.round(this.#scene.stepSeconds * sampleRate);
    // A pass's last step takes in what would be too short for a fade.
    const endsPass = remaining < 1.5 * usual;
    const frames = endsPass ? Math.max(Math.round(remaining), 1) : usual;
    moment.progress = endsPass ? 1 : moment.progress + frames * pace;
    moment.elapsed = frames / sampleRate;
    this.#isLastStep = endsPass && this.#passesLeft === 0;
    this.#stepLeft = this.#stepLength = frames;
    this.#aim(frames);
    return true;
  }

  #aim(frames: number): void {
    const moment = this.#moment;
    const shifts = this.#shifts;
    moment.time = moment.progress * this.#settings.duration;
    this.#frequencyShift.moveTo(moment);
    this.#qShift.moveTo(moment);
    this.#gain.moveTo(moment);
    shifts.frequency = moment.pitch * 2 ** this.#frequencyShift.value;
    shifts.q = 2 ** this.#qShift.value;
    const decibels = this.#gain.value;
    // Pitch moves a sound's spectrum, and leaves its level.
    shifts.gain = decibels > -96 ? 10 ** (decibels / 20) / Math.sqrt(moment.pitch) : 0;
    this.#scene.moveTo(moment);
    const { resonators } = this.#scene;
    for (let i = 0; i < resonators.length; i++) resonators[i].aim(shifts, frames);
  }
}
