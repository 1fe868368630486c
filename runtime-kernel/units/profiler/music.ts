import type { Engine } from "../../engine/index.ts";
import type { MusicProfile } from "../../link/profiler/reports.ts";
import { describeMusic } from "../music/describe.ts";
import { musicOf } from "../music/music.ts";

export function musicProfiles(engine: Engine): MusicProfile[] {
  return [...musicOf(engine).conductors].map((conductor) => {
    const { playback, speed } = conductor;
    const { active, transitions, stingers } = describeMusic(conductor);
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
