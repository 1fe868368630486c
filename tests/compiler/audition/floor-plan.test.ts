import { expect, test } from "vitest";
import {
  doorwayOf,
  moved,
  newDoor,
  newRoom,
  resized,
} from "../../../compiler/audition/page/floor-plan.ts";

const point = (right: number, ahead: number) => ({ right, ahead });
const first = newRoom([], 30);
const second = newRoom([first], 999);
const rooms = [first, second];

test("rooms are added wall to wall, and doors in the walls that have none", () => {
  expect(first).toMatchObject({ number: 1, low: point(-15, -15), high: point(15, 15) });
  expect(second).toMatchObject({ number: 2, low: point(-15, 15), high: point(15, 45) });
  expect(newRoom([second], 999)).toEqual(first);
  const door = newDoor([], rooms);
  expect(door).toEqual({ number: 1, at: point(0, 15), width: 10 });
  expect(newDoor([door], rooms).at).toEqual(point(15, 30));
});

test.each([
  [point(3, 17), point(3, 15), [1, 2]],
  [point(-14, 15), point(-10, 15), [1, 2]],
  [point(40, 2), point(15, 2), [1]],
  [point(0, 90), point(0, 45), [2]],
])("a door put at %j stands at %j, and joins rooms %j", (at, stands, numbers) => {
  const doorway = doorwayOf({ number: 1, at, width: 10 }, rooms);
  expect(doorway.at).toEqual(stands);
  expect(doorway.between.map(({ number }) => number)).toEqual(numbers);
});

test("a wall that comes near another meets it, and a room cannot be turned inside out", () => {
  expect(moved(second, point(-8, 16.5), [first], 2)).toMatchObject({
    low: point(-8, 15),
    high: point(22, 45),
  });
  expect(resized(second, point(14, -50), [first], 2).high).toEqual(point(15, 25));
});
