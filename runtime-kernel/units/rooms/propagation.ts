import type { Bus, Engine, Listener, Voice } from "../../engine/index.ts";
import type { Obstacle } from "../../link/spatial/project-obstacles.ts";
import type { Heard, Hearing } from "../spatial/hearing.ts";
import { sceneOf, type Scene, type Walls } from "../spatial/scene.ts";
import type { Spot } from "../spatial/spot.ts";
import { Field } from "./field.ts";
import { Layout } from "./layout.ts";
import { Muffling } from "./muffling.ts";
import { Pacing } from "./pacing.ts";
import { Corners } from "./path.ts";
import { addFeeder } from "./placed-sends.ts";
import { surroundingsOf, type Feeder, type Feeds } from "./reverbs.ts";
import type { Room } from "./room.ts";
import { Route } from "./route.ts";

function feedRoom({ reverb, level }: Room, power: number, feeds: Feeds): void {
  if (reverb) feeds.raise(reverb, level * Math.sqrt(power));
}

/** Answers what rooms do to a spot. It works only when asked, so silent emitters cost nothing. */
export class Propagation implements Walls, Feeder {
  readonly layout = new Layout();
  readonly pacing: Pacing;
  readonly #scene: Scene;
  readonly #corners = new Corners();
  readonly #byListener = new WeakMap<Listener, { field: Field; routes: WeakMap<Spot, Route> }>();
  readonly #mufflings = new WeakMap<Hearing, Muffling>();
  /** A voice asks about one spot several times running. */
  #lastSpot?: Spot;
  #lastRoute?: Route;

  constructor(engine: Engine) {
    this.#scene = sceneOf(engine);
    this.pacing = new Pacing(engine);
  }

  /** What has several positions or listeners has several routes, and follows every move. */
  pace(subject: Voice | Bus, route: Route): void {
    const scene = this.#scene;
    const { emitter } = subject;
    const isSingle = emitter && (emitter.position || scene.placement(emitter).spots.length === 1);
    if (isSingle && !scene.audience) this.pacing.note(subject, route);
    else this.pacing.release(subject);
  }

  fieldOf(listener: Listener): Field {
    if (!this.#byListener.has(listener)) {
      this.#byListener.set(listener, {
        field: new Field(this.layout, listener),
        routes: new WeakMap(),
      });
    }
    return this.#byListener.get(listener)!.field.refresh();
  }

  /** With its paths, if it is in another room than its listener. */
  routeOf(spot: Spot): Route {
    const route = this.#locate(spot);
    return route.apart ? route.trace(this.#corners) : route;
  }

  hear(hearing: Hearing, spot: Spot): Heard | undefined {
    const { ignoresWalls, automation } = hearing.record;
    if (ignoresWalls || automation?.relativeTo === "listener") return undefined;
    const route = this.routeOf(spot);
    this.pace(hearing.subject as Voice | Bus, route);
    let muffling = this.#mufflings.get(hearing);
    if (!route.apart) return void muffling?.clear();
    if (!muffling) this.#mufflings.set(hearing, (muffling = new Muffling(hearing)));
    return muffling.hear(spot, route);
  }

  amountOf(obstacle: Obstacle, spot: Spot): number {
    const route = this.routeOf(spot);
    if (!route.apart) return 0;
    if (obstacle === "transmission") return route.loss * (1 - route.sight);
    if (obstacle !== "diffraction" || !route.count) return 0;
    let least = 100;
    for (let index = 0; index < route.count; index++) {
      least = Math.min(least, route.paths[index].diffraction);
    }
    return least;
  }

  /**
   * Across a doorway the two rooms' sends cross at constant power. From next door, a sound also
   * excites the listener's room, by the share of the smaller room's surface that stands open.
   */
  feed(spot: Spot, feeds: Feeds): void {
    const { whereabouts, field, apart } = this.#locate(spot);
    const { room, doorway, beyond } = whereabouts;
    const here = field.whereabouts.room;
    feedRoom(room, 1 - beyond, feeds);
    if (doorway) feedRoom(doorway.beyond(room), beyond, feeds);
    if (!apart || !here.reverb) return;
    let opening = 0;
    for (const portal of here.portals)
      if (portal.beyond(here) === room) opening += portal.area * portal.open;
    if (!opening) return;
    const surface = Math.min(room.solid?.surface ?? Infinity, here.solid!.surface);
    feedRoom(here, Math.min(opening / surface, 0.5), feeds);
  }

  #locate(spot: Spot): Route {
    const { listener } = spot;
    let route = spot === this.#lastSpot ? this.#lastRoute : undefined;
    if (route?.field.listener === listener) route.field.refresh();
    else {
      const field = this.fieldOf(listener);
      const { routes } = this.#byListener.get(listener)!;
      route = routes.get(spot);
      if (!route) routes.set(spot, (route = new Route(field)));
      this.#lastSpot = spot;
      this.#lastRoute = route;
    }
    return route.locate(spot, this.layout);
  }
}

function createPropagation(engine: Engine): Propagation {
  const propagation = new Propagation(engine);
  sceneOf(engine).walls = propagation;
  surroundingsOf(engine).postpone = (subject) => propagation.pacing.postpone(subject);
  addFeeder(engine, propagation);
  return propagation;
}

export function propagationOf(engine: Engine): Propagation {
  return engine.use(createPropagation);
}
