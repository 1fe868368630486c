import {
  isBus,
  lineage,
  Voice,
  type Bus,
  type Destination,
  type Engine,
} from "../../engine/index.ts";
import type { Cause } from "../../link/profiler/reports.ts";

/**
 * Mute and solo. They zero a connection's panning and leave its levels alone, so that limits,
 * ducking, HDR and virtual voices go on as they would if all were heard.
 */
export class Monitor {
  readonly #engine: Engine;
  #muted: number[] = [];
  #soloed: number[] = [];

  constructor(engine: Engine) {
    this.#engine = engine;
  }

  set(muted: number[], soloed: number[]): void {
    this.#muted = muted;
    this.#soloed = soloed;
    this.#engine.version++;
  }

  add(subject: Voice | Bus): void {
    const { connections, stages } = subject.outlet;
    stages.add("monitor", () => {
      if (!this.#muted.length && !this.#soloed.length) return;
      for (const { destination, matrix } of connections) {
        if (!this.#isHeard(subject, destination)) matrix.fill(0);
      }
    });
  }

  /** The mute or solo that leaves a voice no way to the output, if there is one. */
  silencerOf(voice: Voice): Cause | undefined {
    if (!this.#muted.length && !this.#soloed.length) return undefined;
    if (this.#reachesOutput(voice)) return undefined;
    const muted = lineage(voice.node.bus).find(({ id }) => this.#muted.includes(id!))?.id;
    const soloed = this.#soloed.find((id) => !this.#muted.includes(id));
    return muted === undefined && soloed !== undefined
      ? { monitored: "soloed", on: { kind: "bus", id: soloed } }
      : { monitored: "muted", on: { kind: "bus", id: muted ?? this.#muted[0] } };
  }

  #reachesOutput(subject: Voice | Bus): boolean {
    return subject.outlet.connections.some(
      ({ destination }) =>
        this.#isHeard(subject, destination) &&
        (!isBus(destination) || this.#reachesOutput(destination)),
    );
  }

  #isHeard(subject: Voice | Bus, destination: Destination): boolean {
    const isVoice = subject instanceof Voice;
    const bus = isVoice ? subject.node.bus : subject.record;
    if (!isVoice && this.#muted.includes(bus.id)) return false;
    if (!this.#soloed.length || this.#leadsToSolo(destination)) return true;
    if (lineage(bus).some(({ id }) => this.#soloed.includes(id!))) return true;
    // A bus carries only what is soloed, unless it is fed for the sake of its send to a soloed bus.
    return !isVoice && (!this.#leadsToSolo(subject) || this.#isAboveSolo(subject));
  }

  #leadsToSolo(destination: Destination): boolean {
    if (!isBus(destination)) return false;
    if (this.#soloed.includes(destination.record.id)) return true;
    return destination.outlet.connections.some((next) => this.#leadsToSolo(next.destination));
  }

  #isAboveSolo({ record: above }: Bus): boolean {
    return this.#engine.mixer.buses.some(
      ({ record }) => this.#soloed.includes(record.id) && lineage(record).includes(above),
    );
  }
}
