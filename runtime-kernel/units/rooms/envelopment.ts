import { clamp, type Bus, type Connection, type Voice } from "../../engine/index.ts";
import { Blend } from "../spatial/blend.ts";
import { Hearing, type Positioning } from "../spatial/hearing.ts";
import { Spot } from "../spatial/spot.ts";
import { propagationOf, type Propagation } from "./propagation.ts";
import type { Route, RoomFilling } from "./route.ts";

/** As long as positioning takes to follow a move. */
const MOVE_SECONDS = 1 / 60;

function powerOf(gains: Float64Array): number {
  let power = 0;
  for (const gain of gains) power += gain * gain;
  return power;
}

/**
 * Pans a room's reverb, or a tone that has no 3D of its own. Inside the room it is left as it is;
 * from outside it comes from the portals, and from the walls as far as they let it through.
 */
export class Envelopment {
  readonly hearing: Hearing;
  readonly spot: Spot;
  readonly #subject: Voice | Bus;
  readonly #propagation: Propagation;
  readonly #blend = new Blend();

  constructor(subject: Voice | Bus, filling: RoomFilling, channels: number) {
    const record = { kind: "positioning", id: 0, spatialisation: "position" } as Positioning;
    this.hearing = new Hearing(record, subject, channels);
    this.hearing.refresh(1);
    this.spot = new Spot(new Float64Array(3), undefined, filling);
    this.#subject = subject;
    this.#propagation = propagationOf(subject.engine);
    subject.followsListener = true;
  }

  /** Returns the room's route to the listener. */
  pan(): Route {
    const { listener, outlet, engine } = this.#subject;
    this.spot.measure(listener);
    const route = this.#propagation.routeOf(this.spot);
    this.#propagation.pace(this.#subject, route);
    const { doorway, beyond } = route.field.whereabouts;
    for (const connection of outlet.connections)
      connection.rampFrames = engine.frames(MOVE_SECONDS);
    if (route.apart) {
      // On the way through its door, the sound opens out from the portal to all round.
      const isAtDoor = doorway?.rooms.includes(route.whereabouts.room);
      const pan = this.#panFromOutside(route);
      for (const connection of outlet.connections)
        mixIn(connection, pan, isAtDoor ? 1 - 2 * beyond : 1);
    }
    return route;
  }

  #panFromOutside(route: Route): Float64Array {
    const blend = this.#blend;
    if (route.count === 1 && route.loss === 100) {
      return this.hearing.straightFrom(route.paths[0].apparent(this.spot)).pans[0];
    }
    blend.begin();
    // With no other way, a tail that is still ringing comes from the room itself.
    if (!route.count || route.loss < 100)
      this.#add(this.spot, Math.max(1 - route.loss / 100, 1e-6));
    for (let index = 0; index < route.count; index++) {
      const path = route.paths[index];
      this.#add(
        path.apparent(this.spot),
        path.way.open * clamp(1 - path.diffraction / 100, 0.01, 1),
      );
    }
    return blend.end().pans[0];
  }

  #add(spot: Spot, gain: number): void {
    const heard = this.hearing.straightFrom(spot);
    heard.volumes[0] = 20 * Math.log10(gain * (spot.leastSpread || 1));
    this.#blend.add(heard, false);
  }
}

/** Moves a connection part of the way to another panning, and keeps its power. */
function mixIn({ matrix }: Connection, pan: Float64Array, share: number): void {
  const power = powerOf(matrix);
  const scale = share * Math.sqrt(power / (powerOf(pan) || 1));
  for (let at = 0; at < matrix.length; at++) {
    matrix[at] = scale * (pan[at] ?? 0) + (1 - share) * matrix[at];
  }
  const correction = Math.sqrt(power / (powerOf(matrix) || 1));
  for (let at = 0; at < matrix.length; at++) matrix[at] *= correction;
}
