import { breakLoops, pause, resume, seek } from "bankroll";
import { EVENTS } from "./titles.ts";

export const POOLS = { oneShotVoices: 4, continuousVoices: 3 };
export const BOUNDED_VERBS = ["parameter", "switch", "state", "stop", "break", "dispose"];
export const ALL_VERBS = [...BOUNDED_VERBS, "pause", "resume", "seek", "nonsense"];

/** Plays a stream of commands on a fresh engine, and watches every block that it renders. */
export async function played(title, commands, seed = 0) {
  const { Events, Parameters, States, Switches } = title;
  const audio = title.start({ seed, ...POOLS });
  const { engine } = audio;
  // A wait for media is no part of any bound.
  await audio.load(...EVENTS.map((name) => Events[name]));

  const output: number[] = [];
  const fullest = [0, 0];
  /** By event name, the most frames for which a post has been seen alive. */
  const oldest = new Map<string, number>();
  const postedAt = new Map<number, number>();
  const afterBlock = () => {
    output.push(...engine.output.buffers[0], ...engine.output.buffers[1]);
    for (const pool of [0, 1]) {
      const held = engine.voices.filter(
        (voice) =>
          +voice.continuous === pool &&
          !voice.virtual &&
          !voice.closed &&
          !engine.pools.isWaiting(voice),
      );
      fullest[pool] = Math.max(
        fullest[pool],
        engine.pools[pool ? "continuous" : "oneShots"].length,
        held.length,
      );
    }
    for (const { id, record } of engine.events) {
      const age = engine.now - (postedAt.get(id) ?? engine.now);
      oldest.set(record.name, Math.max(oldest.get(record.name) ?? 0, age));
    }
  };
  engine.observe({ afterBlock });

  const emitters = [audio.emitter(), audio.emitter()];
  const handles: any[] = [];
  for (const { wait, verb, emitter: index, choice } of commands) {
    await audio.step((wait * 128) / audio.sampleRate);
    const emitter = emitters[index];
    const handle = handles.at(-1 - choice);
    const verbs = {
      post() {
        handles.push(emitter.post(Events[EVENTS[choice]]));
        postedAt.set(handles.at(-1).id, engine.now);
      },
      parameter: () => emitter.setParameter(Parameters.x, choice / 3),
      switch: () => emitter.setSwitch(Switches.side[choice % 2 ? "a" : "b"]),
      state: () => audio.setState(States.mood[choice % 2 ? "calm" : "tense"]),
      stop: () => handle?.stop(),
      break: () => breakLoops(handle ?? emitter),
      dispose() {
        emitter.dispose();
        emitters[index] = audio.emitter();
      },
      pause: () => pause(handle ?? emitter, { fade: index * 0.02 }),
      resume: () => resume(handle ?? emitter, { all: true }),
      seek: () => seek(handle ?? emitter, choice * 0.01),
      nonsense() {
        emitter.setParameter(Parameters.x, NaN);
        emitter.setPosition(Infinity, 0, 0);
        handle?.stop(-1);
      },
    };
    verbs[verb]();
  }
  return { audio, output, fullest, oldest, handles };
}
