import { Grid, type Located } from "./grid.ts";
import type { Portal } from "./portal.ts";
import { Room } from "./room.ts";
import { ON_SURFACE, type Point } from "./solid.ts";

/** The room that a point is in, and how far it is into a doorway. */
export class Whereabouts {
  room!: Room;
  doorway?: Portal = undefined;
  /** The share of its power that is beyond the doorway: up to a half, in an open one. */
  beyond = 0;
}

/** The rooms and portals of one engine, by the game's numbers for them. */
export class Layout {
  readonly outdoors = new Room();
  readonly rooms = new Map<number, Room>();
  readonly portals = new Map<number, Portal>();
  /** Raise it after a door has moved. */
  version = 0;
  #roomGrid?: Grid<Located & { room: Room }>;
  #portalGrid?: Grid<Portal>;

  addRoom(id: number, room: Room): void {
    this.rooms.set(id, room);
    this.#roomGrid = undefined;
    this.version++;
  }

  addPortal(id: number, portal: Portal): void {
    this.portals.set(id, portal);
    for (const room of portal.rooms) room.portals.push(portal);
    this.#portalGrid = undefined;
    this.version++;
  }

  /** A room takes its portals with it. */
  remove(id: number): void {
    const room = this.rooms.get(id);
    for (const [portalId, portal] of this.portals) {
      if (portalId !== id && !portal.rooms.includes(room!)) continue;
      this.portals.delete(portalId);
      for (const { portals } of portal.rooms) portals.splice(portals.indexOf(portal), 1);
    }
    if (room) room.isRemoved = true;
    this.rooms.delete(id);
    this.#roomGrid = this.#portalGrid = undefined;
    this.version++;
  }

  /** Inside a portal's box its plane decides, so the gap that a thick wall leaves is not outdoors. */
  locate(point: Point, result: Whereabouts): void {
    let room: Room | undefined;
    let nearness = 0;
    result.doorway = undefined;
    result.beyond = 0;
    this.#portalGrid ??= new Grid([...this.portals.values()]);
    for (const portal of this.#portalGrid.near(point)) {
      const own = portal.nearness(point);
      if (own <= nearness) continue;
      nearness = own;
      result.doorway = portal;
      room = portal.solid.distance(point) <= ON_SURFACE ? portal.roomAt(point) : undefined;
    }
    result.room = room ?? this.#roomAt(point);
    if (result.doorway?.rooms.includes(result.room))
      result.beyond = (result.doorway.open * nearness) / 2;
    else result.doorway = undefined;
  }

  /** Where rooms overlap, the smallest holds. */
  #roomAt(point: Point): Room {
    this.#roomGrid ??= new Grid(
      Array.from(this.rooms.values(), (room) => ({ room, solid: room.solid!, margin: 0 })).sort(
        (a, b) => a.solid.surface - b.solid.surface,
      ),
    );
    for (const { room, solid } of this.#roomGrid.near(point)) {
      if (solid.distance(point) <= ON_SURFACE) return room;
    }
    return this.outdoors;
  }
}
