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
  // Only occlusion puts its stage ahead of this one.
  let occluded = 0;
  outlet.stages.unshift(() => (occluded = outlet.volume));
  const update = outlet.update.bind(outlet);
  outlet.update = (holder, channels): void => {
    const before = outlet.volume;
    update(holder, channels);
    const dry = outlet.dry.volume - engine.value(holder, "outputBusVolume", subject);
    shares.position = dry + occluded - before || 0;
    shares.levelling = outlet.volume - occluded || 0;
  };
}

export function stageSharesOf(subject: Voice | Bus): StageShares {
  return subject.engine.use(createShares).get(subject)!;
}
