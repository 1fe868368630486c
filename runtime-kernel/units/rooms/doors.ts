import type { Engine } from "../../engine/index.ts";
import { sceneOf } from "../spatial/scene.ts";
import type { Portal } from "./portal.ts";
import { propagationOf } from "./propagation.ts";

/** Gains take a little longer than this to follow, so that a door's steps join up. */
const STEP_SECONDS = 1 / 70;

interface Swing {
  readonly from: number;
  readonly to: number;
  readonly start: number;
  readonly frames: number;
}

/** A door changes only what depends on where a listener is. */
function announce(engine: Engine): void {
  propagationOf(engine).layout.version++;
  for (const listener of sceneOf(engine).listeners.values()) listener.moved();
}

function createSwings(engine: Engine): Map<Portal, Swing> {
  const swings = new Map<Portal, Swing>();
  let nextStep = 0;
  engine.observe({
    beforeBlock: () => {
      if (!swings.size || engine.now < nextStep) return;
      nextStep = engine.now + engine.frames(STEP_SECONDS);
      for (const [portal, { from, to, start, frames }] of swings) {
        const done = (nextStep - start) / frames;
        portal.open = done < 1 ? from + (to - from) * done : to;
        if (done >= 1) swings.delete(portal);
      }
      announce(engine);
    },
  });
  return swings;
}

export function command(engine: Engine, id: number, to: number, seconds: number): void {
  const { layout } = propagationOf(engine);
  const portal = layout.portals.get(id);
  if (!portal) return;
  const swings = engine.use(createSwings);
  const frames = engine.frames(seconds);
  // A game may say the same in every frame, which must not keep the door from getting there.
  if (frames && to === (swings.get(portal)?.to ?? portal.open)) return;
  if (frames) return void swings.set(portal, { from: portal.open, to, start: engine.now, frames });
  swings.delete(portal);
  if (portal.open === to) return;
  portal.open = to;
  announce(engine);
}
