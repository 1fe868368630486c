import { decibelsToGain } from "../../engine/index.ts";
import { Heard } from "./hearing.ts";

/** What is heard of one sound from several spots. Filters are the loudest spot's. */
export class Blend {
  readonly #result = new Heard();

  constructor() {
    this.#result.pans = this.#result.pans.map((pan) => pan.slice());
  }

  begin(): void {
    const { volumes, pans } = this.#result;
    volumes.fill(-Infinity);
    for (const pan of pans) pan.fill(0);
  }

  /** Each speaker takes the sum or the highest of its gains. */
  add(heard: Heard, sums: boolean): void {
    const result = this.#result;
    const { length } = heard.pans[0];
    // Surround has more gains, and a voice's number of them goes by its channels.
    if (result.pans[0].length < length)
      result.pans = result.pans.map(() => new Float64Array(length));
    const { volumes, pans } = result;
    if (heard.volumes[0] > volumes[0]) {
      result.lowPass = heard.lowPass;
      result.highPass = heard.highPass;
      result.dryLowPass = heard.dryLowPass;
      result.dryHighPass = heard.dryHighPass;
      result.dryShelf = heard.dryShelf;
      result.wetShelf = heard.wetShelf;
    }
    for (let way = 0; way < 3; way++) {
      const pan = pans[way];
      const gain = decibelsToGain(heard.volumes[way]);
      volumes[way] = Math.max(volumes[way], heard.volumes[way]);
      for (let index = 0; index < length; index++) {
        const share = gain * heard.pans[way][index];
        pan[index] = sums ? pan[index] + share : Math.max(pan[index], share);
      }
    }
  }

  /** The level stays apart from the panning, where the volume threshold and HDR can see it. */
  end(): Heard {
    const { volumes, pans } = this.#result;
    for (let way = 0; way < 3; way++) {
      const pan = pans[way];
      const loudest = decibelsToGain(volumes[way]) || 1;
      for (let index = 0; index < pan.length; index++) pan[index] /= loudest;
    }
    return this.#result;
  }
}
