import unit from "#unit/rooms/fill";
import type { Shape } from "../../link/spatial/shapes.ts";
import { check } from "../checks.ts";
import { EMITTER } from "../handle-rules.ts";
import type { Emitter } from "../handles.ts";
import { checkedShape } from "./shapes.ts";

/**
 * Makes an emitter fill a shape, until the next `setPosition`. It sounds from the point nearest to
 * the listener, wider as that comes closer, and from all round inside.
 */
export function fillShape(emitter: Emitter, shape: Shape): void {
  check("fillShape", "emitter", emitter, EMITTER);
  emitter.send([unit, emitter.id, checkedShape("fillShape", "shape", shape)]);
}
