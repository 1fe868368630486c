import { Voice, type Playback } from "../../engine/index.ts";
import { breakPlayback } from "../actions/breaking.ts";
import { runsReadBy } from "../modulators/scopes.ts";

function isEndless({ sampler, player }: Voice): boolean {
  return (sampler ? sampler.repeats : player.progress?.left()) === Infinity;
}

function endVoice(voice: Voice): void {
  const { playsOnNoteOff, breaksOnNoteOff } = voice.node.midi ?? {};
  // A voice finds its envelopes when its properties are first worked out.
  voice.update();
  // A bus's envelope is shared with every other note.
  const envelopes = runsReadBy(voice).filter((run) => run.release && run.record.scope !== "global");
  for (const envelope of envelopes) {
    if (envelope.trigger) envelope.trigger();
    else if (!playsOnNoteOff) envelope.release!();
  }
  if (playsOnNoteOff) return;
  if (breaksOnNoteOff) breakPlayback(voice);

  const ending = envelopes.filter(({ remaining }) => remaining < Infinity);
  const playsOut = (breaksOnNoteOff || ending.length) && !isEndless(voice);
  if (playsOut || ending.some(({ record }) => record.stopsPlayback)) return;
  const stop = (): void => voice.stop(0, undefined, "finished");
  const { engine } = voice;
  const frames = engine.frames(Math.max(0, ...ending.map(({ remaining }) => remaining)));
  if (frames) engine.scheduler.add(engine.now + frames, stop, voice.timers);
  else stop();
}

/**
 * What a note-off does to one playback that has begun. A sound stops, unless it has an envelope to
 * release or a loop to leave. Either way, none is left that could not end.
 */
export function applyNoteOff(playback: Playback): void {
  if (playback instanceof Voice) endVoice(playback);
  else if (!playback.node.midi?.playsOnNoteOff) {
    playback.player.break?.();
    playback.settle();
  }
}
