import type { Voice } from "../../engine/index.ts";
import type { ClipAutomationSettings } from "../../link/music/clip-automation.ts";
import { curveAt } from "../modifiers/curve.ts";
import type { Conductor } from "./conductor.ts";
import { addEnvelope } from "./envelope.ts";

export function automate(
  { gains = [], lowPass, highPass }: ClipAutomationSettings,
  voice: Voice,
  conductor: Conductor,
  start: () => number,
): () => void {
  const { outlet, engine } = voice;
  const secondsAt = (time: number): number => (time - start()) / engine.sampleRate;
  addEnvelope(conductor, voice, (time) => {
    let gain = 1;
    for (const curve of gains) gain *= curveAt(curve, secondsAt(time));
    return gain;
  });
  if (lowPass || highPass) {
    outlet.stages.add("levelling", () => {
      const seconds = secondsAt(conductor.now);
      if (lowPass) outlet.lowPass += curveAt(lowPass, seconds);
      if (highPass) outlet.highPass += curveAt(highPass, seconds);
      voice.stale = true;
    });
  }

  // An update at each point ends a slice of samples there, so no corner of a curve is cut.
  const corners = gains.flatMap(({ points }) => points.map(([x]) => conductor.frames(x)));
  corners.sort((a, b) => b - a);
  return () => {
    while (corners.length && conductor.due(start() + corners.at(-1)!)) corners.pop();
  };
}
