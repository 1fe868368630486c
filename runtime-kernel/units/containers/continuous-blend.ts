import type { Live, NodeRecord, Playback } from "../../engine/index.ts";
import type { ContinuousBlendSettings } from "../../link/containers/continuous-blend.ts";
import { curveAt } from "../modifiers/curve.ts";
import { follow } from "./follow.ts";
import { playOnTracks } from "./tracked-blend.ts";

export function play(container: Live<ContinuousBlendSettings>, playback: Playback): void {
  /** A child that has ended stays here until its region is left, so that it plays once a visit. */
  const started = new Map<NodeRecord, Playback>();

  function isInside({ id }: NodeRecord): boolean {
    const regions = container.regions[id];
    if (!regions) return true;
    for (const region of regions) {
      if (curveAt(region, playback.engine.read(region.input, playback)) <= 0) return false;
    }
    return true;
  }

  follow(playback, container.bus, () => {
    for (const node of container.children) {
      const child = started.get(node);
      if (!isInside(node)) {
        started.delete(node);
        child?.stop();
      } else if (!child) started.set(node, playOnTracks(container, playback, node));
    }
  });
}
