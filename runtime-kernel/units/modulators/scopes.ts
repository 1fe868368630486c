import {
  Playback,
  type Bus,
  type Clock,
  type Engine,
  type Holder,
  type Subject,
} from "../../engine/index.ts";
import { noteAbove } from "./note-above.ts";
import { onReleaseEnvelopes } from "./release.ts";
import type { ModulatorRecord, Run } from "./run.ts";

/** What each modulator's unit exports beside `read`. */
export interface ModulatorUnit {
  start(record: ModulatorRecord, subject: Subject, clock?: Clock): Run;
}

/** The running modulators of each voice, event, emitter or engine, by key. */
function createRuns(): WeakMap<object, Map<string, Run>> {
  return new WeakMap();
}

/** The one that each playback or bus reads, which it may share with others. */
function createJoined(): WeakMap<object, Map<string, Run>> {
  return new WeakMap();
}

function runsOf(all: WeakMap<object, Map<string, Run>>, owner: object): Map<string, Run> {
  if (!all.has(owner)) all.set(owner, new Map());
  return all.get(owner)!;
}

/** The playback that a Play action started, itself or above. */
function played(playback: Playback): Playback {
  return playback.parent?.parent ? played(playback.parent) : playback;
}

function shared(record: ModulatorRecord, subject: Subject): Run {
  const { engine, emitter } = subject;
  // A MIDI note counts as an event of its own.
  const note = noteAbove(subject);
  const event = note ?? subject.event;
  const { scope = "voice" } = record;
  const owner =
    { voice: event && subject, event, object: emitter, global: engine }[scope] ?? engine;
  const runs = runsOf(engine.use(createRuns), owner);
  let run = runs.get(record.key);
  // Once it has ended, only an event's own modulator goes on holding its last value for new voices.
  if (!run || (run.ended && (record.stopsPlayback || owner !== event))) {
    const { start } = record.unit as unknown as ModulatorUnit;
    if (owner === engine) run = start(record, { engine, stale: false });
    else if (owner === emitter) run = start(record, { engine, emitter, stale: false });
    else if (!(subject instanceof Playback)) run = start(record, subject);
    else
      run = start(record, subject, (owner === subject ? subject : (note ?? played(subject))).clock);
    runs.set(record.key, run);
  }
  return run;
}

function attach(run: Run, playback: Playback, holder?: Holder): void {
  if (run.release) onReleaseEnvelopes(playback, () => run.release!());
  if (!run.record.stopsPlayback) return;
  // An event's modulator stops the whole of the container that it is on.
  let stopped = playback;
  while (run.record.scope === "event" && stopped.parent?.holders.includes(holder!)) {
    stopped = stopped.parent;
  }
  if (run.playbacks.has(stopped)) return;
  run.playbacks.add(stopped);
  stopped.cleanUps.push(() => run.playbacks.delete(stopped));
}

/** The running copy of a modulator that a subject reads. Its first reader starts it. */
export function join(record: ModulatorRecord, subject: Subject, holder?: Holder): Run {
  const { engine } = subject;
  const joined = runsOf(engine.use(createJoined), subject);
  let run = joined.get(record.key);
  if (!run) {
    joined.set(record.key, (run = shared(record, subject)));
    if (subject instanceof Playback) attach(run, subject, holder);
    else if ("buffers" in subject) {
      // A bus outlives its modulators, so the voices that play through it start and release them.
      engine.observe({
        attached: (voice) => {
          if (!voice.holders.includes((subject as Bus).record)) return;
          joined.set(record.key, join(record, voice));
          subject.stale = true;
        },
      });
    }
  }
  run.update();
  if (run.moving) subject.stale = true;
  return run;
}

/** Those that a playback has read so far. */
export function runsReadBy(playback: Playback): Run[] {
  return [...runsOf(playback.engine.use(createJoined), playback).values()];
}

export function read(
  record: ModulatorRecord,
  subject: Subject | undefined,
  engine: Engine,
): number {
  const run = subject ? join(record, subject) : shared(record, { engine, stale: false });
  if (!subject) run.update();
  return run.at(run.elapsed);
}
