import type { MusicMoment } from "../../link/music/reports.ts";
import type { Conductor } from "./conductor.ts";
import { TOLERANCE } from "./edges.ts";
import type { Stamp } from "./stamp.ts";

/** A music time on the context's clock. */
export function contextTime(conductor: Conductor, time: number): number {
  const { origin, sampleRate } = conductor.engine;
  return (conductor.frameAt(time) + origin) / sampleRate;
}

export function momentAt(stamp: Stamp, time: number): MusicMoment {
  const { conductor, node } = stamp;
  const { speed } = conductor;
  const { tempo, beat, bar, grid, gridOffset = 0 } = node.meter;
  const second = conductor.frames(1);
  const position = (time - stamp.entryTime) / second;
  const counted = position + TOLERANCE / second;
  return {
    time: contextTime(conductor, time),
    music: conductor.root.node.id,
    segment: node.id,
    segmentName: node.name,
    position,
    bar: Math.floor(counted / bar),
    beat: Math.floor((counted % bar) / beat),
    tempo: tempo * speed,
    beatDuration: beat / speed,
    barDuration: bar / speed,
    gridDuration: grid / speed,
    gridOffset: gridOffset / speed,
  };
}
