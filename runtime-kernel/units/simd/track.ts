import { kernelFor, phaseOf, strideOf } from "../../engine/index.ts";
import type { Connection, Filter, Kernel, Sampler, Voice } from "../../engine/index.ts";
import type { Lanes } from "./lanes.ts";
import { VOICE_ROWS, WINDOW_FRAMES } from "./layout.ts";
import { Bookmark } from "./media-pages.ts";
import { Strip } from "./strip.ts";
import type { Workspace } from "./workspace.ts";

/** Whether it stays on, or stays off, however it glides. */
const keepsItsPart = ({ value, target }: Filter): boolean => value >= 0 && value > 0 === target > 0;

/** Moves a filter on for a slice, and returns whether it has further to go. */
function glides(filter: Filter, frames: number): boolean {
  if (filter.value !== filter.target) filter.glide(frames);
  return filter.value !== filter.target;
}

/** Links take a slice to its channels and strips through less memory than arrays would. */
class Channel extends Bookmark {
  /** That of the dry connection. */
  strip?: Strip = undefined;
  next?: Channel = undefined;
}

/**
 * The short way for a voice that is only media in memory, through its connections. Its strips stay
 * in the loops' memory, so that a slice in which nothing has changed touches little else. Any slice
 * that is out of the ordinary is left to the long way, which gives the same samples.
 */
export class Track {
  readonly #space: Workspace;
  readonly #lanes: Lanes;
  readonly #voice: Voice;
  readonly #sampler: Sampler;
  readonly #first: Channel;
  /** For each channel in turn, one for each connection. */
  readonly #strips: Strip[] = [];
  /** How many connections the strips are loaded from; 0 while they are not. */
  #connections = 0;
  /** A filter has yet to reach its cutoff. */
  #gliding = false;
  /** How many updates of the voice it has followed. */
  #aims = 0;
  #step = 0;
  #stride = 0;
  #kernel: Kernel = kernelFor(0);
  /** Positions between which the media has no seam, and the one at which its frame 0 would fall. */
  #runStart = 0;
  #runEnd = 0;
  #runOrigin = 0;

  /** The voice's sampler must have all of its media. */
  constructor(space: Workspace, lanes: Lanes, voice: Voice) {
    this.#space = space;
    this.#lanes = lanes;
    this.#voice = voice;
    this.#sampler = voice.sampler!;
    const channels = this.#sampler.chunk!.map((samples) => new Channel(samples));
    channels.forEach((channel, at) => (channel.next = channels[at + 1]));
    this.#first = channels[0];
    voice.cleanUps.push(() => {
      // It may have been stopped by a voice that came later in the slice.
      if (this.#connections) lanes.run();
      this.leave();
      for (const { address } of this.#strips) space.giveBackStrip(address);
    });
  }

  /** Returns whether it has played the slice. If not, it has changed nothing. */
  play(offset: number, frames: number): boolean {
    const { dry, connections } = this.#voice.outlet;
    const isUpdated = dry.aims !== this.#aims || dry.remaining < 0;
    const changes = isUpdated || connections.length !== this.#connections;
    if (changes && !this.#prepare(connections)) return false;
    this.#aims = dry.aims;

    const sampler = this.#sampler;
    const { position } = sampler;
    const step = this.#step;
    const kernel = this.#kernel;
    const whole = Math.floor(position);
    const resamples = step !== 1 || position !== whole;
    const first = resamples ? whole + 1 - (kernel.taps >> 1) : whole;
    const span = Math.ceil(frames * step) + kernel.taps + 2;
    if (first < this.#runStart || first + span > this.#runEnd) this.#findRun(first);
    if (first < 0 || first + span > this.#runEnd || span > WINDOW_FRAMES) return false;
    const base = first - this.#runOrigin;

    if (changes || this.#gliding) this.#follow(connections, frames, changes);
    const space = this.#space;
    const lanes = this.#lanes;
    const stride = this.#stride;
    const phase = phaseOf(position - whole, kernel);
    for (let mark: Channel | undefined = this.#first; mark; mark = mark.next) {
      const from = space.pages.addressAt(mark, base, span);
      const strip = mark.strip!;
      const laneRow = lanes.nextRow(frames);
      const row = strip.next ? VOICE_ROWS : laneRow;
      const waits = row === laneRow && strip.lowPasses;
      if (!resamples) space.routines.copyRow(from, row);
      else if (waits) space.resampleLater(kernel, from, phase, stride, row, frames);
      else space.resample(kernel, from, phase, stride, row, frames);
      lanes.mix(row, strip, offset);
      for (let send = strip.next; send; send = send.next) {
        lanes.nextRow(frames);
        lanes.mix(row, send, offset);
      }
    }
    sampler.position = position + frames * step;
    return true;
  }

  /** Gives the connections their states back, ahead of a slice that goes the long way. */
  leave(): void {
    if (!this.#connections) return;
    for (const strip of this.#strips) {
      strip.saveGains();
      strip.save();
    }
    this.#connections = this.#runEnd = 0;
  }

  #findRun(position: number): void {
    const { loopStart, loopFrames, shape } = this.#sampler;
    const frame = this.#sampler.frameAt(position);
    const loopEnd = frame < loopStart + loopFrames ? loopStart + loopFrames : Infinity;
    this.#runStart = position;
    this.#runOrigin = position - frame;
    this.#runEnd = position - frame + Math.min(loopEnd, shape.frames, this.#first.samples.length);
  }

  /** Takes the voice's speed and connections, and returns whether the short way suits them. */
  #prepare(connections: Connection[]): boolean {
    let isLoaded = connections.length === this.#connections;
    for (let way = 0; way < connections.length; way++) {
      const connection = connections[way];
      if (connection.remaining < 0 || connection.destination.buffers.length !== 2) return false;
      if (!keepsItsPart(connection.highPassFilter) || !keepsItsPart(connection.lowPassFilter))
        return false;
      isLoaded &&= this.#strips[way].connection === connection;
    }
    const { shape, engine } = this.#sampler;
    const step = (this.#voice.speed * shape.sampleRate) / engine.sampleRate;
    if (step !== this.#step) {
      this.#step = step;
      this.#stride = strideOf(step);
      this.#kernel = kernelFor(this.#stride);
    }
    return isLoaded || this.#load(connections);
  }

  #load(connections: Connection[]): boolean {
    const strips = this.#strips;
    const { length } = connections;
    const needed = length * this.#sampler.channels;
    this.leave();
    while (strips.length < needed) {
      const address = this.#space.takeStrip();
      if (!address) return false;
      strips.push(new Strip(this.#space, address));
    }
    for (let at = 0, mark: Channel | undefined = this.#first; mark; mark = mark.next) {
      mark.strip = strips[at];
      for (let way = 0; way < length; way++, at++) {
        strips[at].load(connections[way], (at / length) | 0);
        strips[at].next = way + 1 < length ? strips[at + 1] : undefined;
      }
    }
    this.#connections = length;
    return true;
  }

  /** Moves the filters on, and gives the strips their cutoffs and any new gains. */
  #follow(connections: Connection[], frames: number, isAimed: boolean): void {
    let gliding = false;
    for (const { highPassFilter, lowPassFilter } of connections) {
      if (glides(highPassFilter, frames)) gliding = true;
      if (glides(lowPassFilter, frames)) gliding = true;
    }
    for (let mark: Channel | undefined = this.#first; mark; mark = mark.next) {
      for (let strip = mark.strip; strip; strip = strip.next) {
        if (isAimed) strip.aim();
        strip.tune();
      }
    }
    this.#gliding = gliding;
  }
}
