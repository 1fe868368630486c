import type { Live, NodeRecord, Playback } from "../../engine/index.ts";
import type { ContinuousSwitchSettings } from "../../link/containers/continuous-switch.ts";
import { breakPlayback } from "../actions/breaking.ts";
import { choose } from "./first-only-switch.ts";
import { follow } from "./follow.ts";
import { resumePointsOf } from "./resume-points.ts";
import { caseOf } from "./switch.ts";

export function play(container: Live<ContinuousSwitchSettings>, playback: Playback): void {
  const { engine } = playback;
  const { cases, onChange = {} } = container;
  /** The children of the present value, and not those that are leaving. */
  const running = new Map<NodeRecord, Playback>();
  let current: number | undefined;

  function change(nodes: readonly NodeRecord[]): void {
    for (const [node, child] of running) {
      const { continues, playsToEnd, fadeOut } = onChange[node.id] ?? {};
      if (continues && nodes.includes(node) && !child.ended && !child.stopping) continue;
      running.delete(node);
      if (playsToEnd) breakPlayback(child);
      else child.stop(fadeOut);
    }
    for (const node of nodes) {
      if (running.has(node)) continue;
      const fade = engine.frames(onChange[node.id]?.fadeIn ?? 0);
      running.set(
        node,
        playback.play(node, (child) => child.fadeIn(fade)),
      );
    }
  }

  follow(playback, container.bus, () => {
    const value = caseOf(container, playback);
    if (current === undefined) {
      for (const node of choose(container, playback)) running.set(node, playback.play(node));
    } else if (value !== current) {
      resumePointsOf(playback).set(container.id, value);
      change(cases[value] ?? []);
    }
    current = value;
  });
}
