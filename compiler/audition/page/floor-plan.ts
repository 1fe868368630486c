/** Seen from above, in game units, with the listener at the origin and facing up the screen. */
export interface Point {
  right: number;
  ahead: number;
}

type Axis = keyof Point;

export interface RoomPlan {
  number: number;
  /** Its corners: the one behind and to the left, and the opposite one. */
  low: Point;
  high: Point;
  /** The ID of its reverb bus, or 0. */
  bus: number;
  /** What its walls stop, in percent. */
  loss: number;
}

export interface DoorPlan {
  number: number;
  /** Where it was put. It stands in the wall that is nearest to that. */
  at: Point;
  width: number;
}

export interface Doorway extends DoorPlan {
  /** The axis along which its wall runs. */
  along: Axis;
  /** The rooms on its two sides. One alone is joined to the outdoors. */
  between: RoomPlan[];
}

const AXES = ["right", "ahead"] as const;
/** Where new rooms go, in rooms' widths: round the listener, and then on each side of that. */
const PLOTS = [
  [0, 0],
  [0, 1],
  [1, 0],
  [-1, 0],
  [0, -1],
];
export const MOST_ROOMS = PLOTS.length;

export function pointBy(partOn: (axis: Axis) => number): Point {
  return { right: partOn("right"), ahead: partOn("ahead") };
}

export function gap(a: Point, b: Point): number {
  return Math.hypot(a.right - b.right, a.ahead - b.ahead);
}

export function sizeOf({ low, high }: RoomPlan): Point {
  return pointBy((axis) => high[axis] - low[axis]);
}

export function centreOf({ low, high }: RoomPlan): Point {
  return pointBy((axis) => (low[axis] + high[axis]) / 2);
}

/** The lowest that none of them has. */
export function freeNumber(taken: { number: number }[]): number {
  let free = 1;
  while (taken.some(({ number }) => number === free)) free++;
  return free;
}

/** A copy of the first room, wall to wall with it; or else one of `width` round the listener. */
export function newRoom(rooms: RoomPlan[], width: number): RoomPlan {
  const number = freeNumber(rooms);
  const [model = { number: 1, low: pointBy(() => -width / 2), high: pointBy(() => width / 2) }] =
    rooms;
  const plotOf = (of: number): Point => ({ right: PLOTS[of - 1][0], ahead: PLOTS[of - 1][1] });
  const shifted = (corner: Point): Point =>
    pointBy((axis) => {
      const plots = plotOf(number)[axis] - plotOf(model.number)[axis];
      return corner[axis] + plots * (model.high[axis] - model.low[axis]);
    });
  return { number, low: shifted(model.low), high: shifted(model.high), bus: 0, loss: 100 };
}

/** In the middle of a wall that has no door: the newest room's first, and the nearest of those. */
export function newDoor(doors: DoorPlan[], rooms: RoomPlan[]): DoorPlan {
  const listener = pointBy(() => 0);
  const places = rooms.toReversed().flatMap((room) => {
    const [centre, size] = [centreOf(room), sizeOf(room)];
    const width = Math.min(size.right, size.ahead) / 3;
    return AXES.toReversed()
      .flatMap((axis) => [room.high, room.low].map((side) => ({ ...centre, [axis]: side[axis] })))
      .sort((a, b) => gap(a, listener) - gap(b, listener))
      .map((at) => ({ at, width }));
  });
  const free = places.find(({ at, width }) => doors.every((door) => gap(door.at, at) > width));
  return { number: freeNumber(doors), ...(free ?? places[0]) };
}

/** What would bring one of `edges` into line with a wall of `others`, if that is within reach. */
function pull(edges: number[], axis: Axis, others: RoomPlan[], reach: number): number {
  const walls = others.flatMap(({ low, high }) => [low[axis], high[axis]]);
  const pulls = walls.flatMap((wall) => edges.map((edge) => wall - edge));
  const [least = 0] = pulls.sort((a, b) => Math.abs(a) - Math.abs(b));
  return Math.abs(least) <= reach ? least : 0;
}

/** With its low corner at `to`. Walls within `reach` of another room's meet them. */
export function moved(room: RoomPlan, to: Point, others: RoomPlan[], reach: number): RoomPlan {
  const size = sizeOf(room);
  const low = pointBy(
    (axis) => to[axis] + pull([to[axis], to[axis] + size[axis]], axis, others, reach),
  );
  return { ...room, low, high: pointBy((axis) => low[axis] + size[axis]) };
}

/** With its high corner at `to`, and big enough to be taken hold of again. */
export function resized(room: RoomPlan, to: Point, others: RoomPlan[], reach: number): RoomPlan {
  const high = pointBy((axis) =>
    Math.max(to[axis] + pull([to[axis]], axis, others, reach), room.low[axis] + 5 * reach),
  );
  return { ...room, high };
}

/** Where rooms overlap the smallest holds, as in the engine. */
function roomAt(point: Point, rooms: RoomPlan[]): RoomPlan | undefined {
  const area = (room: RoomPlan): number => sizeOf(room).right * sizeOf(room).ahead;
  return rooms
    .filter(({ low, high }) =>
      AXES.every((axis) => point[axis] > low[axis] && point[axis] < high[axis]),
    )
    .sort((a, b) => area(a) - area(b))[0];
}

/** Stands a door in the nearest wall. There must be a room. */
export function doorwayOf(door: DoorPlan, rooms: RoomPlan[]): Doorway {
  const places = rooms.flatMap((room) =>
    AXES.flatMap((along) => {
      const width = Math.min(door.width, sizeOf(room)[along]);
      const [from, to] = [room.low[along] + width / 2, room.high[along] - width / 2];
      const slid = Math.min(Math.max(door.at[along], from), to);
      return [room.low, room.high].map((side) => ({
        along,
        width,
        at: { ...side, [along]: slid },
      }));
    }),
  );
  const [place] = places.sort((a, b) => gap(a.at, door.at) - gap(b.at, door.at));
  const sides = [-1, 1].map((side) => {
    const step = (axis: Axis): number => (axis === place.along ? 0 : (side * place.width) / 100);
    return roomAt(
      pointBy((axis) => place.at[axis] + step(axis)),
      rooms,
    );
  });
  // A wall that runs through a smaller room has that room on both sides, and so leads nowhere.
  const between = sides[0] === sides[1] ? [] : sides.filter((room) => !!room);
  return { number: door.number, ...place, between };
}
