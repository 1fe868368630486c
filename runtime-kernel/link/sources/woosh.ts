import unit from "#unit/sources/woosh";
import { plugin, type PluginRecord } from "../plugin.ts";
import type { AirPlace, AirSettings, Deflector } from "./air.ts";

/** A `speed` of 0 is still, 50 medium and 100 full. `minDistance` is in percent of the scene. */
export interface WooshSettings extends AirSettings {
  attenuationOn: boolean;
  noiseColor: "white" | "pink" | "red" | "purple";
  /** 1 to 8: how many times the curves are read in 21 ms. */
  oversampling: number;
  /** 0 to 1: how far toward its neighbours each play may move a point of the speed curve. */
  pointTimeRandom?: number;
  /** How far up or down each play may move one. */
  pointSpeedRandom?: number;
  /** In order along the object, which turns about its anchor if it has one. */
  deflectors: readonly (Deflector & { anchor?: boolean })[];
  /** Travelled once in each pass. */
  path?: readonly AirPlace[];
}

/** SoundSeed Air Woosh. */
export function woosh(settings: WooshSettings): PluginRecord {
  return plugin(unit, settings);
}
