import type { BusRecord, Engine } from "../../engine/index.ts";
import type { Box, Shape } from "../../link/spatial/shapes.ts";
import { fill } from "./fill.ts";
import { Portal } from "./portal.ts";
import { propagationOf } from "./propagation.ts";
import { createRoomReverb } from "./room-reverb.ts";
import { Room } from "./room.ts";
import { RoomFilling } from "./route.ts";
import { Solid } from "./solid.ts";
import { watchTones } from "./tone.ts";

/** A room's number is that of its emitter. Room 0 is the outdoors. */
type Change =
  | [kind: "room", shape: Shape, loss: number, bus: BusRecord | null, level: number]
  | [kind: "portal", box: Box, open: number, first: number, second: number]
  | [kind: "remove"];

export function command(engine: Engine, id: number, ...change: Change): void {
  const { layout } = propagationOf(engine);
  engine.version++;
  if (change[0] === "room") {
    const [, shape, loss, bus, level] = change;
    const room = new Room(new Solid(shape), loss);
    const filling = new RoomFilling(room);
    if (bus) room.reverb = createRoomReverb(engine, bus, filling);
    room.level = level;
    layout.addRoom(id, room);
    engine.use(watchTones);
    fill(engine, engine.emitter(id), filling);
  } else if (change[0] === "portal") {
    const [, box, open, ...ids] = change;
    const [first, second] = ids.map((room) => (room ? layout.rooms.get(room) : layout.outdoors));
    if (!first || !second) return;
    const portal = new Portal(new Solid(box), first, second);
    portal.open = open;
    layout.addPortal(id, portal);
  } else layout.remove(id);
}
