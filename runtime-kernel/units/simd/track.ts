import { BLOCK_FRAMES, kernelFor, phaseOf, strideOf } from "../../engine/index.ts";
import type { Connection, Kernel, Outlet, Sampler, Voice, VoiceTrack } from "../../engine/index.ts";
import { VOICE_ROWS, WINDOW_FRAMES } from "./layout.ts";
import type { Bookmark } from "./media-pages.ts";
import { begins, glideFilters, keepsItsFilters } from "./short-way.ts";
import { Strip } from "./strip.ts";
import type { Sum } from "./sums.ts";
import type { Workspace } from "./workspace.ts";

/** A track's strip. Links take a slice to them through less memory than an array would. */
class MediaStrip extends Strip implements Bookmark {
  samples: Float32Array = undefined!;
  start = 0;
  end = 0;
  origin = 0;
  turn = 0;
  /** What it was last added to. */
  sum?: Sum = undefined;
  next?: MediaStrip = undefined;
}

/**
 * The short way for a voice that is only media in memory, through its connections. Its strips stay
 * in the loops' memory, so that a slice in which nothing has changed touches little else. Any slice
 * that is out of the ordinary is left to the long way, which gives the same samples.
 */
export class Track implements VoiceTrack {
  readonly #space: Workspace;
  readonly #voice: Voice;
  readonly #outlet: Outlet;
  readonly #sampler: Sampler;
  /** For each channel in turn, one for each connection. */
  readonly #strips: MediaStrip[] = [];
  #first?: MediaStrip = undefined;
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
  /** Positions between which a block would be read from the same pages as the last, by the same loop. */
  #steadyFrom = 0;
  #steadyUntil = 0;

  /** The voice's sampler must have all of its media. */
  constructor(space: Workspace, voice: Voice) {
    this.#space = space;
    this.#voice = voice;
    this.#outlet = voice.outlet;
    this.#sampler = voice.sampler!;
    voice.cleanUps.push(() => {
      // It may have been stopped by a voice that came later in the slice.
      if (this.#connections) space.sums.runBatches();
      this.leave();
      for (const { address } of this.#strips) space.giveBackStrip(address);
    });
  }

  playOn(): boolean {
    const sampler = this.#sampler;
    const { position } = sampler;
    if (position < this.#steadyFrom || position >= this.#steadyUntil || this.#hasChanged())
      return false;
    const { pages, narrow } = this.#space;
    for (let strip = this.#first; strip; strip = strip.next) if (!pages.holds(strip)) return false;
    const frame = position - this.#runOrigin;
    const whole = frame | 0;
    const base = whole + 1 - (narrow.taps >> 1);
    const phase = phaseOf(frame - whole, narrow);
    for (let strip = this.#first; strip; strip = strip.next) {
      const batch = this.#sumFor(strip).batchFor(strip.filters, 0, BLOCK_FRAMES);
      batch.addMedia(strip.address, (strip.origin + base) * 4, phase, this.#stride);
    }
    sampler.position = position + BLOCK_FRAMES * this.#step;
    return true;
  }

  #hasChanged(): boolean {
    const { dry, connections } = this.#outlet;
    return dry.aims !== this.#aims || dry.remaining < 0 || connections.length !== this.#connections;
  }

  #sumFor(strip: MediaStrip): Sum {
    const { destination } = strip.connection!;
    if (strip.sum?.destination !== destination) strip.sum = this.#space.sums.of(destination);
    return strip.sum!;
  }

  /** Returns whether it has played the slice. If not, the long way can. */
  play(offset: number, frames: number): boolean {
    const { dry, connections } = this.#outlet;
    const changes = this.#hasChanged();
    this.#steadyUntil = 0;
    if (changes && !this.#prepare(connections, frames)) return false;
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
    const isInOneRun = first >= 0 && first + span <= this.#runEnd;
    const next = position + frames * step;
    if (span > WINDOW_FRAMES) return false;
    if (!isInOneRun && (next >= sampler.length || sampler.before || sampler.following))
      return false;
    const base = first - this.#runOrigin;

    if (changes || this.#gliding) this.#follow(connections, frames, changes);
    const space = this.#space;
    const stride = this.#stride;
    const phase = phaseOf(position - whole, kernel);
    const isFused = resamples && kernel === space.narrow;
    let channelInRow = -1;
    for (let strip = this.#first; strip; strip = strip.next) {
      const { address, filters } = strip;
      const sum = this.#sumFor(strip);
      const from = isInOneRun
        ? space.pages.addressAt(strip, base, span)
        : space.pages.addressAcross(sampler, strip.samples, first, span);
      if (isFused) {
        sum.batchFor(filters, offset, frames).addMedia(address, from, phase, stride);
        continue;
      }
      if (strip.channel !== channelInRow) {
        if (resamples) space.resample(kernel, from, phase, stride, VOICE_ROWS, frames);
        else space.routines.copyRow(from, VOICE_ROWS);
        channelInRow = strip.channel;
      }
      if (filters) sum.batchFor(filters, offset, frames).addRow(address, VOICE_ROWS);
      else sum.addRow(address, VOICE_ROWS, offset, frames);
    }
    sampler.position = next;
    if (isFused && isInOneRun && !this.#gliding) this.#findSteadyPositions(base, span);
    return true;
  }

  /** Gives the connections their states back, ahead of a slice that goes the long way. */
  leave(): void {
    if (!this.#connections) return;
    for (const strip of this.#strips) {
      strip.saveGains();
      strip.save();
    }
    this.#connections = this.#runEnd = this.#steadyUntil = 0;
  }

  /** `base` and `span` are those of the slice that it has just read from a run. */
  #findSteadyPositions(base: number, span: number): void {
    let end = this.#runEnd - this.#runOrigin;
    for (let strip = this.#first; strip; strip = strip.next) {
      // It may have been read from a window.
      if (base < strip.start || base + span > strip.end) return;
      end = Math.min(end, strip.end);
    }
    this.#steadyFrom = this.#sampler.position;
    this.#steadyUntil = this.#runOrigin + end - BLOCK_FRAMES * this.#step - this.#kernel.taps - 2;
  }

  #findRun(position: number): void {
    const { loopStart, loopFrames, shape } = this.#sampler;
    const frame = this.#sampler.frameAt(position);
    const loopEnd = frame < loopStart + loopFrames ? loopStart + loopFrames : Infinity;
    this.#runStart = position;
    this.#runOrigin = position - frame;
    this.#runEnd =
      position - frame + Math.min(loopEnd, shape.frames, this.#sampler.chunk![0].length);
  }

  /** Takes the voice's speed and connections, and returns whether the short way suits them. */
  #prepare(connections: Connection[], frames: number): boolean {
    let isLoaded = connections.length === this.#connections;
    for (let way = 0; way < connections.length; way++) {
      const connection = connections[way];
      if (connection.destination.buffers.length !== 2) return false;
      if (connection.remaining < 0) {
        this.leave();
        isLoaded = false;
        if (!begins(connection, this.#sampler.channels, frames)) return false;
      }
      if (!keepsItsFilters(connection)) return false;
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
      strips.push(new MediaStrip(this.#space, address));
    }
    for (let at = 0; at < needed; at++) {
      const strip = strips[at];
      const channel = (at / length) | 0;
      strip.load(connections[at % length], channel);
      strip.samples = this.#sampler.chunk![channel];
      strip.end = 0;
      strip.next = at + 1 < needed ? strips[at + 1] : undefined;
    }
    this.#first = strips[0];
    this.#connections = length;
    return true;
  }

  /** Moves the filters on, and gives the strips their cutoffs and any new gains. */
  #follow(connections: Connection[], frames: number, isAimed: boolean): void {
    let gliding = false;
    for (let way = 0; way < connections.length; way++) {
      if (glideFilters(connections[way], frames)) gliding = true;
    }
    for (let strip = this.#first; strip; strip = strip.next) {
      if (isAimed) strip.aim();
      strip.tune();
    }
    this.#gliding = gliding;
  }
}
