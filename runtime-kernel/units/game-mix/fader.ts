import { RELEASE_SECONDS } from "../../engine/index.ts";
import type { BusRecord, Destination, Engine, Outlet, Voice } from "../../engine/index.ts";
import type { Control, RampOptions } from "../../host/game-mix/faders.ts";
import type { Place } from "../../host/game-mix/place.ts";
import { feeds } from "../mixing/bus-graph.ts";
import { createChannels, type Processor } from "./channels.ts";
import { Glide } from "./glide.ts";

/** The game's volume, mute and stereo pan at one place. */
class Fader implements Processor {
  readonly controls = { gain: new Glide(1), audible: new Glide(1), balance: new Glide(0) };
  /** Gains from left to left and right, then from right; and the level alone. */
  readonly #matrix = new Float64Array(5);

  /** The gain that it is heading for. */
  get target(): number {
    return this.controls.gain.target * this.controls.audible.target;
  }

  worksAt(frame: number): boolean {
    const { gain, audible, balance } = this.controls;
    return frame < this.#stillFrom || gain.target !== 1 || !audible.target || !!balance.target;
  }

  work(buffers: Float32Array[], block: number, from: number, to: number, mono: boolean): void {
    const left = buffers[0];
    const right = buffers[1];
    const matrix = this.#matrix;
    const stillFrom = this.#stillFrom - block;
    for (let at = from; at < to; at++) {
      if (at === from || at <= stillFrom) this.#aim(block + at, mono);
      const first = left[at];
      const second = right[at];
      left[at] = first * matrix[0] + second * matrix[2];
      right[at] = first * matrix[1] + second * matrix[3];
      if (buffers.length > 2) this.#workOnRest(buffers, at);
    }
  }

  /** Rear pairs are panned as the front one is. The centre and the LFE take only the level. */
  #workOnRest(buffers: Float32Array[], at: number): void {
    const matrix = this.#matrix;
    const rears = buffers.length > 4 ? 4 : 2;
    for (let channel = 2; channel < rears; channel++) buffers[channel][at] *= matrix[4];
    for (let channel = rears; channel < buffers.length; channel += 2) {
      const first = buffers[channel][at];
      const second = buffers[channel + 1][at];
      buffers[channel][at] = first * matrix[0] + second * matrix[2];
      buffers[channel + 1][at] = first * matrix[1] + second * matrix[3];
    }
  }

  get #stillFrom(): number {
    const { gain, audible, balance } = this.controls;
    return Math.max(gain.end, audible.end, balance.end);
  }

  /** The laws of a StereoPannerNode: mono keeps its power, and stereo folds one side over. */
  #aim(frame: number, mono: boolean): void {
    const { gain, audible, balance } = this.controls;
    const level = gain.at(frame) * audible.at(frame);
    const side = balance.at(frame);
    const matrix = this.#matrix;
    matrix[0] = matrix[3] = matrix[4] = level;
    matrix[1] = matrix[2] = 0;
    if (!side) return;
    if (mono) {
      matrix[0] *= Math.SQRT2 * Math.sin(((1 - side) * Math.PI) / 4);
      matrix[3] *= Math.SQRT2 * Math.sin(((1 + side) * Math.PI) / 4);
    } else {
      const far = Math.abs(side);
      matrix[side > 0 ? 0 : 3] *= Math.sin(((1 - far) * Math.PI) / 2);
      matrix[side > 0 ? 1 : 2] = level * Math.sin((far * Math.PI) / 2);
    }
  }
}

/** Whether a sudden change at this place could click. */
function isSounding(engine: Engine, { bus, emitter, playing }: Place<BusRecord>): boolean {
  const leadsThere = (from: Destination): boolean =>
    !bus || engine.mixer.instancesOf(bus).some((instance) => feeds(from, instance));
  const reaches = ({ connections }: Outlet): boolean =>
    connections.some(({ destination }) => leadsThere(destination));
  const passes = (voice: Voice): boolean =>
    playing ? voice.event.id === playing : !emitter || voice.emitter.id === emitter;
  if (
    engine.voices.some((one) => one.state !== "scheduled" && passes(one) && reaches(one.outlet))
  ) {
    return true;
  }
  const ringing = engine.mixer.buses.filter(({ ringsUntil }) => ringsUntil > engine.now);
  return !emitter && !playing && ringing.some(leadsThere);
}

/** With no place, it only readies the engine. */
export function command(
  engine: Engine,
  place: Place<BusRecord> | undefined,
  control: Control,
  value: number,
  ramp: RampOptions,
): void {
  const channels = engine.use(createChannels);
  const channel = place && channels.at(place);
  if (!channel) return;
  const fader = (channel.fader ??= new Fader()) as Fader;
  const seconds = ramp.seconds ?? (isSounding(engine, place) ? RELEASE_SECONDS : 0);
  fader.controls[control].move(value, engine.now, engine.frames(seconds), ramp.curve);
}
