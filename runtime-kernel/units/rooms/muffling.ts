import { decibelsToGain, type Bus, type Voice } from "../../engine/index.ts";
import type { Curve } from "../../link/syncs/rtpc.ts";
import { curveAt } from "../modifiers/curve.ts";
import { shelvesOf } from "../shelf/shelves.ts";
import { Blend } from "../spatial/blend.ts";
import type { Heard, Hearing } from "../spatial/hearing.ts";
import { curvesOf } from "../spatial/obstacle-curves.ts";
import type { Spot } from "../spatial/spot.ts";
import type { Path } from "./path.ts";
import type { Route } from "./route.ts";

/** Places in what `curvesOf` returns. */
const OCCLUSION = 1;
const DIFFRACTION = 2;
const TRANSMISSION = 3;

/** At or below this, a level is silence. */
const SILENCE = -200;

type Curves = (Curve | null)[];

function valueAt(curve: Curve | null, amount: number): number {
  return curve ? curveAt(curve, amount) : 0;
}

/** The filters of the dry and wet ways, averaged over paths by their power. */
class MeanFilters {
  readonly #sums = new Float64Array(8);

  begin(): void {
    this.#sums.fill(0);
  }

  add(heard: Heard): void {
    const sums = this.#sums;
    const dry = decibelsToGain(2 * Math.max(heard.volumes[0], -99));
    const wet = decibelsToGain(2 * Math.max(heard.volumes[1], heard.volumes[2], -99));
    sums[0] += dry;
    sums[1] += dry * heard.dryLowPass;
    sums[2] += dry * heard.dryHighPass;
    sums[3] += wet;
    sums[4] += wet * heard.lowPass;
    sums[5] += wet * heard.highPass;
    sums[6] += dry * heard.dryShelf;
    sums[7] += wet * heard.wetShelf;
  }

  end(result: Heard): void {
    const sums = this.#sums;
    result.dryLowPass = sums[1] / sums[0];
    result.dryHighPass = sums[2] / sums[0];
    result.lowPass = sums[4] / sums[3];
    result.highPass = sums[5] / sums[3];
    result.dryShelf = sums[6] / sums[0];
    result.wetShelf = sums[7] / sums[3];
  }
}

/** What one path adds to a sound's levels and filters. */
class Penalty {
  /** None for the straight line through the walls. */
  path?: Path = undefined;
  dryVolume = 0;
  dryLowPass = 0;
  dryHighPass = 0;
  dryShelf = 0;
  wetVolume = 0;
  wetLowPass = 0;
  wetHighPass = 0;
  wetShelf = 0;

  imposeOn(heard: Heard): void {
    const { volumes } = heard;
    volumes[0] += this.dryVolume;
    volumes[1] += this.wetVolume;
    volumes[2] += this.wetVolume;
    heard.dryLowPass = Math.max(heard.dryLowPass, heard.lowPass) + this.dryLowPass;
    heard.dryHighPass = Math.max(heard.dryHighPass, heard.highPass) + this.dryHighPass;
    heard.lowPass += this.wetLowPass;
    heard.highPass += this.wetHighPass;
    heard.dryShelf = Math.max(heard.dryShelf + this.dryShelf, SILENCE);
    heard.wetShelf = Math.max(heard.wetShelf + this.wetShelf, SILENCE);
  }
}

/** A voice uses the result at once, so one of these serves them all. */
class Scratch {
  readonly blend = new Blend();
  readonly filters = new MeanFilters();
}

function createScratch(): Scratch {
  return new Scratch();
}

/** What walls and portals do to one voice or bus, by its authored curves. */
export class Muffling {
  readonly #hearing: Hearing;
  readonly #scratch: Scratch;
  readonly #volumes: Curves;
  readonly #lowPasses: Curves;
  readonly #highPasses: Curves;
  readonly #shelves: Curves;
  /** One for each path that can be heard. Only the first `#count` are in use. */
  readonly #penalties: Penalty[] = [];
  #count = 0;
  /** What those were worked out for. */
  #route?: Route = undefined;
  #version = -1;
  #shutLowPass = 0;
  #shutShelf = 0;
  /** The hearing's own result, which this has marked. */
  #borrowed?: Heard = undefined;

  constructor(hearing: Hearing) {
    const subject = hearing.subject as Voice | Bus;
    this.#hearing = hearing;
    this.#scratch = subject.engine.use(createScratch);
    this.#volumes = curvesOf(subject, "Volume");
    this.#lowPasses = curvesOf(subject, "LowPass");
    this.#highPasses = curvesOf(subject, "HighPass");
    this.#shelves = curvesOf(subject, "Shelf");
    if (this.#shelves.some(Boolean)) hearing.shelves ??= shelvesOf(subject);
  }

  /** Paths mix as several directions do: each speaker takes the loudest. */
  hear(spot: Spot, route: Route): Heard {
    if (route !== this.#route || route.version !== this.#version) this.#weigh(route);
    if (this.#count === 1) return this.#hearBy(this.#penalties[0], spot);
    const { blend, filters } = this.#scratch;
    if (!this.#count) return this.#silenceAt(spot);

    blend.begin();
    filters.begin();
    let loudest = -Infinity;
    let apparent = spot;
    let pointedness = 0;
    for (let index = 0; index < this.#count; index++) {
      const heard = this.#hearBy(this.#penalties[index], spot);
      blend.add(heard, false);
      filters.add(heard);
      if (heard.volumes[0] <= loudest) continue;
      loudest = heard.volumes[0];
      apparent = heard.apparent!;
      pointedness = heard.pointedness;
    }
    const result = blend.end();
    filters.end(result);
    return pointed(result, apparent, pointedness);
  }

  /** Call it when nothing is in the way any more. */
  clear(): void {
    if (this.#borrowed) this.#borrowed.apparent = undefined;
  }

  /** Its filters stay as the walls would set them, so that they do not open as it fades. */
  #silenceAt(spot: Spot): Heard {
    const heard = (this.#borrowed ??= this.#hearing.straightFrom(spot));
    for (let way = 0; way < 3; way++) heard.volumes[way] = -Infinity;
    heard.dryLowPass = heard.lowPass = this.#shutLowPass;
    heard.dryShelf = heard.wetShelf = this.#shutShelf;
    return pointed(heard, spot, 0);
  }

  #hearBy(penalty: Penalty, source: Spot): Heard {
    const spot = penalty.path?.apparent(source) ?? source;
    const heard = (this.#borrowed = this.#hearing.straightFrom(spot));
    penalty.imposeOn(heard);
    if (source.extent && !this.#hearing.attenuation) narrow(heard, spot);
    heard.apparent = spot;
    return heard;
  }

  #weigh(route: Route): void {
    this.#route = route;
    this.#version = route.version;
    this.#count = 0;
    for (let index = 0; index < route.count; index++) this.#throughPortals(route.paths[index]);
    if (route.sight < 1) this.#throughWalls(route.loss);
  }

  #next(path?: Path): Penalty {
    const penalty = (this.#penalties[this.#count++] ??= new Penalty());
    penalty.path = path;
    return penalty;
  }

  /** A door passes as much of the amplitude as it is open, and filters as occlusion does. */
  #throughPortals(path: Path): void {
    const { diffraction, wetDiffraction, way } = path;
    const door = way.open < 1 ? 20 * Math.log10(way.open) : 0;
    const dryVolume = door + valueAt(this.#volumes[DIFFRACTION], diffraction);
    const wetVolume = door + valueAt(this.#volumes[DIFFRACTION], wetDiffraction);
    if (Math.max(dryVolume, wetVolume) <= SILENCE) return;

    const lowPasses = this.#lowPasses;
    const highPasses = this.#highPasses;
    const doorLowPass = valueAt(lowPasses[OCCLUSION], 100 * (1 - way.open));
    const doorHighPass = valueAt(highPasses[OCCLUSION], 100 * (1 - way.open));
    const doorShelf = valueAt(this.#shelves[OCCLUSION], 100 * (1 - way.open));
    const penalty = this.#next(path);
    penalty.dryShelf = doorShelf + valueAt(this.#shelves[DIFFRACTION], diffraction);
    penalty.wetShelf = doorShelf + valueAt(this.#shelves[DIFFRACTION], wetDiffraction);
    penalty.dryVolume = dryVolume;
    penalty.dryLowPass = Math.max(doorLowPass, valueAt(lowPasses[DIFFRACTION], diffraction));
    penalty.dryHighPass = Math.max(doorHighPass, valueAt(highPasses[DIFFRACTION], diffraction));
    penalty.wetVolume = wetVolume;
    penalty.wetLowPass = Math.max(doorLowPass, valueAt(lowPasses[DIFFRACTION], wetDiffraction));
    penalty.wetHighPass = Math.max(doorHighPass, valueAt(highPasses[DIFFRACTION], wetDiffraction));
  }

  #throughWalls(loss: number): void {
    const volume = valueAt(this.#volumes[TRANSMISSION], loss);
    this.#shutLowPass = valueAt(this.#lowPasses[TRANSMISSION], loss);
    this.#shutShelf = valueAt(this.#shelves[TRANSMISSION], loss);
    if (volume <= SILENCE) return;
    const penalty = this.#next();
    penalty.dryShelf = penalty.wetShelf = this.#shutShelf;
    penalty.dryVolume = penalty.wetVolume = volume;
    penalty.dryLowPass = penalty.wetLowPass = this.#shutLowPass;
    penalty.dryHighPass = penalty.wetHighPass = valueAt(this.#highPasses[TRANSMISSION], loss);
  }
}

/** With no attenuation to go by, what fills a room falls as it or its portal looks smaller. */
function narrow({ volumes }: Heard, { leastSpread }: Spot): void {
  const fall = 20 * Math.log10(Math.min(2 * leastSpread, 1));
  for (let way = 0; way < 3; way++) volumes[way] += fall;
}

function pointed(heard: Heard, apparent: Spot, pointedness: number): Heard {
  heard.apparent = apparent;
  heard.pointedness = pointedness;
  return heard;
}
