import type { Engine } from "../../engine/index.ts";
import type { MusicProfile } from "../../link/profiler/reports.ts";
import { describeMusic, type Describable } from "../music/describe.ts";
import { musicOf } from "../music/music.ts";

export function musicProfiles(engine: Engine): MusicProfile[] {
  describeMusic(engine);
  return [...musicOf(engine).conductors].map(({ playback, speed }) => {
    const { active, transitions, stingers } = (playback as Describable).describe!();
    const segment = active && {
      id: active.segment,
      position: active.position,
      exit: active.exit,
      beat: active.beatDuration * speed,
      bar: active.barDuration * speed,
      cues: active.cues,
      tempo: active.tempo,
    };
    const event = playback.event.record.name;
    return { event, segment, playbackSpeed: speed, transitions, stingers };
  });
}
