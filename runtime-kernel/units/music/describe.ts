import type { MusicMoment } from "../../link/music/reports.ts";
import type { Conductor } from "./conductor.ts";
import { contextTime, momentAt } from "./moment.ts";
import type { Part } from "./part.ts";

/** A segment or container that is planned or playing, with the context time of its sync point. */
interface Planned {
  readonly node: number;
  readonly time: number;
}

export interface MusicDescription {
  /** Absent while nothing is active. */
  readonly active?: MusicMoment & {
    /** Seconds from the entry cue, as `position` is. */
    readonly exit: number;
    readonly cues: { position: number; name?: string }[];
  };
  readonly transitions: Planned[];
  readonly stingers: Planned[];
}

export function describeMusic(conductor: Conductor): MusicDescription {
  const { now, started } = conductor;
  const planned = ({ node, entry }: Part): Planned => ({
    node: node.id,
    time: contextTime(conductor, entry.sync),
  });
  const transitionsOf = (part: Part): Part[] =>
    part.switchedTo && part.entry.sync > now ? [part] : part.parts.flatMap(transitionsOf);
  const stamp = started ? conductor.active.stamp : undefined;
  const { entry = 0, exit = 0, cues = [] } = stamp?.node ?? {};
  return {
    active: stamp && {
      ...momentAt(stamp, now),
      exit: exit - entry,
      cues: cues.map(({ time, name }) => ({ position: time - entry, name })),
    },
    transitions: started ? transitionsOf(conductor.root).map(planned) : [],
    stingers: [...conductor.overlays].map(planned),
  };
}
