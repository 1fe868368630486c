import { clamp, type Bus, type Holder, type Live, type Voice } from "../../engine/index.ts";
import type { SpeakerSettings } from "../../link/records.ts";
import type { SpeakerPanningSettings } from "../../link/spatial/speaker-panning.ts";
import { CENTRE, LFE, SPEAKER_COUNT } from "../../link/speakers.ts";
import type { Spot } from "../spatial/spot.ts";
import type { Layout } from "./layout.ts";
import { SpeakerPanner } from "./panner.ts";
import { CLOCKWISE, foldPowers } from "./ring.ts";
import type { Speakers } from "./speakers.ts";

/** How the channels of one voice or bus reach the speakers. */
export class SpeakerFeed {
  /** Of its buffers. */
  readonly layout: Layout;
  /** The size of its matrices. */
  readonly entries: number;
  readonly #subject: Voice | Bus;
  readonly #speakers: Speakers;
  readonly #settings?: Live<SpeakerSettings>;
  readonly #panning?: Live<SpeakerPanningSettings>;
  readonly #panner = new SpeakerPanner();
  /** If it is mono: how many buffers carry it, at equal power. A mono bus has two. */
  readonly #monoCopies: number;
  /** The speakers that its channels stand for, in their order round the listener. */
  readonly #around: number[];
  readonly #powers = new Float64Array(SPEAKER_COUNT);

  constructor(subject: Voice | Bus, layout: Layout, speakers: Speakers) {
    const record = "node" in subject ? subject.node : subject.record;
    const featureOf = (kind: string): Holder | undefined =>
      record.features?.find((feature) => feature.kind === kind);
    this.layout = layout;
    this.entries = Math.max(layout.width, 2) * speakers.output.width;
    this.#subject = subject;
    this.#speakers = speakers;
    this.#settings = record.speakers;
    this.#panning = featureOf("speakerPanning") as Live<SpeakerPanningSettings> | undefined;
    this.#monoCopies = featureOf("monoBus") ? 2 : +(layout.speakers.join() === `${CENTRE}`);
    this.#around = CLOCKWISE.filter((speaker) => layout.has(speaker));
    if (this.#panning) this.#panner.kind = this.#panning.steering ? "steering" : "balanceFade";
    else this.#panner.kind = this.#settings?.panner;
  }

  /** Sets every connection's matrix by speaker panning, in place of what stereo would have. */
  readonly assign = (): void => {
    const { layout } = this;
    const panner = this.#panner;
    const copies = this.#monoCopies;
    panner.x = this.#read(this.#panning, "panX", -1);
    panner.y = this.#read(this.#settings, "panY", -1);
    panner.centre = this.#read(this.#settings, "centerPercent", 0);
    for (const { matrix, destination } of this.#subject.outlet.connections) {
      const bus = this.#speakers.layoutOf(destination);
      matrix.fill(0);
      for (const from of layout.speakers) {
        const row = layout.channels[from] * bus.width;
        panner.pan(from, copies ? undefined : layout, bus);
        for (const to of bus.speakers) {
          matrix[row + bus.channels[to]] = panner.gains[to] / Math.sqrt(copies || 1);
        }
      }
    }
  };

  /** Writes the matrix for a spot. Each channel has an equal arc, and the LFE has no direction. */
  spatialise(
    matrix: Float64Array,
    spot: Spot,
    mix: number,
    spread: number,
    focus: number,
    turn: number,
  ): void {
    const { layout } = this;
    const { output, ring, centredRing } = this.#speakers;
    const { dry } = this.#subject.outlet;
    const powers = this.#powers;
    const around = this.#around;
    const arcs = this.#monoCopies ? 1 : around.length;
    const centred = this.#speakers.layoutOf(dry.destination).has(CENTRE) ? this.#panner.centre : 0;
    // With no direction, a sound is all round the listener.
    if (!spot.apart) spread = 1;
    const reach = (Math.PI / arcs) * (spot.apart ? 1 - focus : 1);

    matrix.set(dry.matrix);
    for (let index = 0; index < around.length; index++) {
      const centre = arcs > 1 ? turn + ((2 * index + 1) / arcs - 1) * Math.PI : spot.azimuth;
      const power = mix / around.length;
      powers.fill(0);
      if (centred < 1) ring.add(powers, power * (1 - centred), spot.azimuth, spread, centre, reach);
      if (centred) centredRing.add(powers, power * centred, spot.azimuth, spread, centre, reach);
      foldPowers(powers, output.speakers);
      const row = layout.channels[around[index]] * output.width;
      for (const to of output.speakers) {
        const at = row + output.channels[to];
        matrix[at] = Math.sqrt(powers[to] + (1 - mix) * matrix[at] ** 2);
      }
    }
  }

  /** 3D panning is over all speakers, so what a narrower bus lacks moves to those that it has. */
  readonly narrow = (): void => {
    const { output } = this.#speakers;
    const powers = this.#powers;
    for (const { matrix, destination } of this.#subject.outlet.connections) {
      const bus = this.#speakers.layoutOf(destination);
      if (bus.speakers.length === output.speakers.length) continue;
      for (let row = 0; row < matrix.length; row += output.width) {
        powers.fill(0);
        for (const to of output.speakers) powers[to] = matrix[row + output.channels[to]] ** 2;
        if (!bus.has(LFE)) powers[LFE] = 0;
        foldPowers(powers, bus.speakers);
        for (const to of output.speakers) {
          matrix[row + output.channels[to]] = bus.has(to) ? Math.sqrt(powers[to]) : 0;
        }
      }
    }
  };

  /** A percentage, as a fraction. */
  #read(holder: Holder | undefined, property: string, least: number): number {
    const subject = this.#subject;
    return holder ? clamp(subject.engine.value(holder, property, subject) / 100, least, 1) : 0;
  }
}
