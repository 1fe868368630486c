import unit from "#unit/spatial/panning-rule";
import { check, oneOf } from "../checks.ts";
import { AUDIO } from "../handle-rules.ts";
import type { Audio } from "../handles.ts";

/** For stereo output: 3D sounds are hard to one side from 45 degrees, or on headphones only at 90. */
export function setPanningRule(audio: Audio, rule: "speakers" | "headphones"): void {
  check("setPanningRule", "audio", audio, AUDIO);
  check("setPanningRule", "rule", rule, oneOf("speakers", "headphones"));
  audio.send([unit, rule === "headphones"]);
}
