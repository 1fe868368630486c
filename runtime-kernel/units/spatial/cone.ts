import { clamp, type Live } from "../../engine/index.ts";
import type { ConeSettings } from "../../link/spatial/cone.ts";
import type { Heard, Hearing } from "./hearing.ts";
import { DEGREES, type Spot } from "./spot.ts";

/** Turns the dry sound down, and filters it, as the emitter faces away. */
export function shape(cone: Live<ConeSettings>, heard: Heard, spot: Spot, hearing: Hearing): void {
  const { subject } = hearing;
  const { engine } = subject;
  const angle = 2 * spot.emitterCone * DEGREES;
  const inner = engine.value(cone, "coneInner", subject);
  if (angle <= inner) return;
  const outer = engine.value(cone, "coneOuter", subject);
  const depth = outer > inner ? clamp((angle - inner) / (outer - inner), 0, 1) : 1;
  heard.volumes[0] += depth * engine.value(cone, "coneVolume", subject);
  heard.dryLowPass = depth * engine.value(cone, "coneLowPass", subject);
  heard.dryHighPass = depth * engine.value(cone, "coneHighPass", subject);
}
