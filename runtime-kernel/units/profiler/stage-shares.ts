import type { Bus, Voice } from "../../engine/index.ts";

/** What an outlet's stages did to its level at its last update, in dB. */
export interface StageShares {
  levelling: number;
  position: number;
}

function createShares(): WeakMap<Voice | Bus, StageShares> {
  return new WeakMap();
}

/** Measured as they run, since by the time of a snapshot a parameter may have moved on. */
export function watchStages(subject: Voice | Bus): void {
  const { engine, outlet } = subject;
  const shares: StageShares = { levelling: 0, position: 0 };
  engine.use(createShares).set(subject, shares);
  let before = 0;
  let dry = 0;
  let occluded = 0;
  outlet.stages.add("settings", () => {
    before = outlet.volume;
    dry = outlet.dry.volume;
  });
  outlet.stages.add("sends", () => (occluded = outlet.volume));
  outlet.stages.add("monitor", () => {
    shares.position = outlet.dry.volume - dry + occluded - before || 0;
    shares.levelling = outlet.volume - occluded || 0;
  });
}

export function stageSharesOf(subject: Voice | Bus): StageShares {
  return subject.engine.use(createShares).get(subject)!;
}
