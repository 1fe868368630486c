import type { Listener } from "../../engine/index.ts";
import { Whereabouts, type Layout } from "./layout.ts";
import type { Portal } from "./portal.ts";
import type { Room } from "./room.ts";
import { copyPoint, distanceBetween, followPoint } from "./solid.ts";

/** The most portals on one path, as in Wwise by default. */
export const MAX_DEPTH = 8;
/** Through more portals than this, only the best way is followed. */
export const MAX_RIVAL_DEPTH = 3;

/** Ways are sought again once the listener has moved this share of the way to its nearest portal. */
const LISTENER_SLACK = 0.08;

/** One way from the listener, through a chain of portals, into a room. */
export class Way {
  /** The last of the chain. */
  portal!: Portal;
  room!: Room;
  previous?: Way = undefined;
  depth = 0;
  /** The point of its portal that is nearest to the previous way's point. */
  readonly point = new Float64Array(3);
  /** From the listener to that point. */
  length = 0;
  /** The product of how open its portals are. */
  open = 1;
  /** Lower is louder. */
  cost = 0;
  /** The spread of the narrowest-looking of its portals. */
  aperture = 1;
  superseded = false;

  visits(room: Room): boolean {
    return this.room === room || !!this.previous?.visits(room);
  }
}

/** The ways into one room, if they were found for this epoch of the field. */
interface Arrivals {
  readonly ways: Way[];
  count: number;
  epoch: number;
}

/** The ways from one listener into every room, found once for all emitters. */
export class Field {
  readonly listener: Listener;
  readonly whereabouts = new Whereabouts();
  /** It rises when the listener has moved or the layout has changed. */
  version = 0;
  /** It rises when that was enough to change the ways. */
  epoch = 0;
  readonly #layout: Layout;
  readonly #position = new Float64Array(3);
  readonly #arrivals = new WeakMap<Room, Arrivals>();
  /** Kept from search to search, shallowest first. The first is the listener's own place. */
  readonly #ways = [new Way()];
  #count = 1;
  #layoutVersion = -1;
  #searched = -1;
  #slack = 0;

  constructor(layout: Layout, listener: Listener) {
    this.#layout = layout;
    this.listener = listener;
  }

  refresh(): this {
    const layout = this.#layout;
    const changed = layout.version !== this.#layoutVersion;
    if (followPoint(this.listener.position, this.#position) || changed) this.#follow(changed);
    return this;
  }

  #follow(layoutChanged: boolean): void {
    const [start] = this.#ways;
    this.#layoutVersion = this.#layout.version;
    this.version++;
    this.#layout.locate(this.#position, this.whereabouts);
    const isNear = distanceBetween(start.point, this.#position) < this.#slack;
    if (layoutChanged || start.room !== this.whereabouts.room || !isNear) this.epoch++;
  }

  /** Only the first `count` of its ways are in use. */
  arrivalsAt(room: Room): Arrivals {
    if (this.#searched !== this.epoch) this.#search();
    let arrivals = this.#arrivals.get(room);
    if (!arrivals) this.#arrivals.set(room, (arrivals = { ways: [], count: 0, epoch: 0 }));
    if (arrivals.epoch !== this.epoch) arrivals.count = 0;
    arrivals.epoch = this.epoch;
    return arrivals;
  }

  /** Breadth first, keeping the best two ways through each portal in each direction. */
  #search(): void {
    const [start] = this.#ways;
    this.#searched = this.epoch;
    this.#slack = Infinity;
    this.#count = 1;
    start.room = this.whereabouts.room;
    copyPoint(this.#position, start.point);
    for (let index = 0; index < this.#count; index++) {
      const way = this.#ways[index];
      if (way.superseded || way.depth === MAX_DEPTH) continue;
      for (const portal of way.room.portals) {
        if (portal.open && !way.visits(portal.beyond(way.room))) this.#extend(way, portal);
      }
    }
  }

  #extend(previous: Way, portal: Portal): void {
    const way = (this.#ways[this.#count] ??= new Way());
    portal.nearest(previous.point, way.point);
    way.portal = portal;
    way.room = portal.beyond(previous.room);
    way.depth = previous.depth + 1;
    way.length = previous.length + distanceBetween(previous.point, way.point);
    way.open = previous.open * portal.open;
    way.cost = way.length / way.open;
    if (way.depth === 1) this.#slack = Math.min(this.#slack, LISTENER_SLACK * way.length);
    if (!this.#admit(way)) return;
    const subtended = Math.atan2(Math.sqrt(portal.area / Math.PI), way.length) / Math.PI;
    way.aperture = Math.min(previous.aperture, subtended);
    way.previous = previous;
    way.superseded = false;
    this.#count++;
  }

  /** Gives a way a place among those into its room, if it is good enough. */
  #admit(way: Way): boolean {
    const arrivals = this.arrivalsAt(way.room);
    const { ways } = arrivals;
    let rivals = 0;
    let worst = -1;
    for (let index = 0; index < arrivals.count; index++) {
      if (ways[index].portal !== way.portal) continue;
      if (!rivals++ || ways[index].cost > ways[worst].cost) worst = index;
    }
    if (rivals < (way.depth > MAX_RIVAL_DEPTH ? 1 : 2)) worst = arrivals.count++;
    else if (ways[worst].cost <= way.cost) return false;
    else ways[worst].superseded = true;
    ways[worst] = way;
    return true;
  }
}
