import { gap, moved, pointBy, resized, type Point, type RoomPlan } from "./floor-plan.ts";
import * as scene from "./scene.ts";

/** In the picture's units, in which the pad runs from -100 to 100. */
export const ARROW_LENGTH = 24;
/** A room's grips lie this far inside its corners, apart from its neighbours'. */
export const GRIP_INSET = 9;
const SNAP = 6;

/** Something on the pad that can be dragged. */
export interface Grip {
  at: Point;
  move(to: Point): void;
}

function emitterGrip(emitter: scene.EmitterPlan): Grip {
  return {
    at: emitter.position.value,
    move(to): void {
      scene.chosenNumber.value = emitter.number;
      emitter.position.value = to;
    },
  };
}

function arrowGrip({ position, heading, turn }: scene.EmitterPlan, scale: number): Grip {
  const { right, ahead } = position.value;
  const length = ARROW_LENGTH / scale;
  return {
    at: {
      right: right + Math.sin(heading.value) * length,
      ahead: ahead + Math.cos(heading.value) * length,
    },
    move(to): void {
      const radians = Math.atan2(to.right - right, to.ahead - ahead) - heading.value;
      turn.value = Math.round(((turn.value + (radians * 180) / Math.PI + 900) % 360) - 180);
    },
  };
}

function roomGrips(room: RoomPlan, scale: number): Grip[] {
  const others = scene.rooms.value.filter((other) => other !== room);
  const shifted = (point: Point, by: number): Point => pointBy((axis) => point[axis] + by / scale);
  const grip = (corner: Point, inset: number, change: typeof moved): Grip => ({
    at: shifted(corner, inset),
    move(to): void {
      const next = change(room, shifted(to, -inset), others, SNAP / scale);
      scene.rooms.value = scene.replaced(scene.rooms.value, next);
    },
  });
  return [grip(room.low, GRIP_INSET, moved), grip(room.high, -GRIP_INSET, resized)];
}

function doorGrips(): Grip[] {
  return scene.doorways.value.map(({ at }, index) => {
    const door = scene.doors.value[index];
    return {
      at,
      move: (to) => (scene.doors.value = scene.replaced(scene.doors.value, { ...door, at: to })),
    };
  });
}

/**
 * The nearest grip within `reach` of a point, or else the chosen emitter, which comes to the point.
 * `scale` is the picture's units to a game unit.
 */
export function gripAt(point: Point, reach: number, scale: number): Grip {
  const chosen = emitterGrip(scene.emitter.value);
  const [nearest] = [
    chosen,
    arrowGrip(scene.emitter.value, scale),
    ...scene.emitters.value.map(emitterGrip),
    ...doorGrips(),
    ...scene.rooms.value.flatMap((room) => roomGrips(room, scale)),
  ].sort((a, b) => gap(a.at, point) - gap(b.at, point));
  return gap(nearest.at, point) <= reach ? nearest : { ...chosen, at: point };
}
