import type { Spot } from "../spatial/spot.ts";
import { MAX_RIVAL_DEPTH, type Field, type Way } from "./field.ts";
import { Filling } from "./fill.ts";
import { Whereabouts, type Layout } from "./layout.ts";
import { Path, STRAIGHT, type Corners } from "./path.ts";
import type { Room } from "./room.ts";
import { copyPoint, distanceBetween, followPoint } from "./solid.ts";

const MAX_PATHS = 3;
/** Paths from beyond the next room are traced again once the source has moved this share of them. */
const SOURCE_SLACK = 0.02;

/** What a room's own tone and reverb sound from. */
export class RoomFilling extends Filling {
  readonly room: Room;

  constructor(room: Room) {
    super(room.solid!);
    this.room = room;
  }
}

/** Where one spot is, and how its sound gets to one listener. */
export class Route {
  readonly field: Field;
  readonly whereabouts = new Whereabouts();
  /** It is not in the listener's room. */
  apart = false;
  /** Of the straight line through the walls, from 0 to 100. */
  loss = 0;
  /** The best first. Only the first `count` are in use. */
  readonly paths: Path[] = [];
  count = 0;
  /** How open the portals are that the straight line goes through; 0 if it meets a wall. */
  sight = 0;
  /** It rises whenever the paths are traced. */
  version = 0;
  readonly #position = new Float64Array(3);
  readonly #tracedFrom = new Float64Array(3);
  #tracedIn?: Room = undefined;
  #epoch = -1;
  #slack = 0;
  #fieldVersion = -1;
  #traced = false;
  #fillsRoom = false;

  constructor(field: Field) {
    this.field = field;
  }

  /** Finds its room, if anything has moved. */
  locate(spot: Spot, layout: Layout): this {
    const { field, whereabouts } = this;
    const moved = followPoint(spot.position ?? field.listener.position, this.#position);
    if (!moved && field.version === this.#fieldVersion) return this;
    this.#fieldVersion = field.version;
    this.#traced = false;
    this.#fillsRoom = spot.extent instanceof RoomFilling;
    if (spot.extent instanceof RoomFilling) whereabouts.room = spot.extent.room;
    else layout.locate(this.#position, whereabouts);
    const here = field.whereabouts.room;
    this.apart = whereabouts.room !== here;
    this.loss = this.apart ? Math.max(whereabouts.room.loss, here.loss) : 0;
    return this;
  }

  /** Finds its paths, unless they are known. */
  trace(corners: Corners): this {
    if (this.#traced) return this;
    this.#traced = true;
    const isSame = this.#epoch === this.field.epoch && this.#tracedIn === this.whereabouts.room;
    const moved = this.#fillsRoom ? 0 : distanceBetween(this.#position, this.#tracedFrom);
    if (!isSame || moved >= this.#slack) this.#retrace(corners);
    return this;
  }

  #retrace(corners: Corners): void {
    const { field, paths } = this;
    const source = this.#fillsRoom ? undefined : this.#position;
    const { ways, count } = field.arrivalsAt(this.whereabouts.room);
    this.#epoch = field.epoch;
    this.#tracedIn = this.whereabouts.room;
    copyPoint(this.#position, this.#tracedFrom);
    this.version++;
    this.count = this.sight = 0;
    for (let index = 0; index < count; index++) {
      const way = ways[index];
      this.#rank(way, (way.length + (source ? distanceBetween(source, way.point) : 0)) / way.open);
    }
    while (this.count > 1 && paths[this.count - 1].way.depth > MAX_RIVAL_DEPTH) this.count--;
    this.#slack = Infinity;
    for (let index = 0; index < this.count; index++) {
      const path = paths[index];
      path.trace(source, field.listener.position, corners);
      if (path.diffraction < STRAIGHT) this.sight = Math.max(this.sight, path.way.open);
      this.#slack = Math.min(this.#slack, path.way.depth > 1 ? SOURCE_SLACK * path.length : 0);
    }
  }

  #rank(way: Way, cost: number): void {
    const { paths } = this;
    if (this.count === MAX_PATHS && paths[MAX_PATHS - 1].cost <= cost) return;
    let at = this.count < MAX_PATHS ? this.count++ : MAX_PATHS - 1;
    const path = (paths[at] ??= new Path());
    for (; at && paths[at - 1].cost > cost; at--) paths[at] = paths[at - 1];
    paths[at] = path;
    path.way = way;
    path.cost = cost;
  }
}
