import type { Box, Shape } from "../../link/spatial/shapes.ts";
import { check, checkOptions, numberFrom, PLAIN_OBJECT, type Rule } from "../checks.ts";
import { MAX_MAGNITUDE } from "../numbers.ts";

export const lengthRule = (): Rule => numberFrom(0, MAX_MAGNITUDE);

function numbers(expects: string, length: number, least: number): Rule {
  return {
    expects,
    isType: (value) =>
      (Array.isArray(value) || ArrayBuffer.isView(value)) &&
      (value as number[]).length === length &&
      Array.from(value as unknown[]).every((part) => typeof part === "number"),
    isInRange: (parts: number[]) => parts.every((part) => part >= least && part <= MAX_MAGNITUDE),
  };
}

const centreRule = (): Rule => numbers("[x, y, z], all finite", 3, -MAX_MAGNITUDE);

/** A copy as plain arrays, which cross to the engine as JSON. */
export function checkedBox(call: string, name: string, box: Box): Box {
  const quaternion = numbers("a quaternion, [x, y, z, w]", 4, -MAX_MAGNITUDE);
  const rules = {
    centre: centreRule(),
    size: numbers("[width, height, depth], all finite and 0 or more", 3, 0),
    rotation: {
      ...quaternion,
      isInRange: (parts: number[]) =>
        quaternion.isInRange!(parts as never) && Math.hypot(...parts) > 1e-9,
    },
  };
  checkOptions(call, box, rules, name);
  const { centre, size, rotation = [0, 0, 0, 1] } = box;
  check(call, `${name}.centre`, centre, rules.centre);
  check(call, `${name}.size`, size, rules.size);
  return { centre: [...centre], size: [...size], rotation: [...rotation] };
}

export function checkedShape(call: string, name: string, shape: Shape): Shape {
  check(call, name, shape, PLAIN_OBJECT);
  if (!("radius" in shape)) return checkedBox(call, name, shape);
  checkOptions(call, shape, { centre: centreRule(), radius: lengthRule() }, name);
  check(call, `${name}.centre`, shape.centre, centreRule());
  check(call, `${name}.radius`, shape.radius, lengthRule());
  return { centre: [...shape.centre], radius: shape.radius };
}
