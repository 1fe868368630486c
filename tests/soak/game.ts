import * as bankroll from "bankroll";
import { randomFrom } from "./random.ts";
import { createWorld } from "./world.ts";

const EMITTERS = 24;
/** A game stops what it has lost interest in: here, whatever is this many posts old. */
const KEPT_POSTS = 64;
const MESSAGE = { sampleRate: 8000, channels: [new Float32Array(160).fill(0.1)] };

/** A seeded game that uses the soak's title, and most of the API, at random. */
export function createGame(audio, title, seed: number) {
  const { Events, Dialogues, ExternalSources, Parameters, States, Switches, Triggers } = title;
  const random = randomFrom(seed);
  const { below, pick } = random;
  const world = createWorld(audio, title, random);
  const events = Object.values(Events);
  const emitters = Array.from({ length: EMITTERS }, () => audio.emitter());
  const handles: any[] = [];
  const counts = { posted: 0, ended: 0, asked: 0, answered: 0 };

  function ask(question: Promise<unknown>) {
    counts.asked++;
    void question.then(() => counts.answered++);
  }
  const place = (): [number, number, number] => [below(80) - 40, 0, below(20)];
  const anything = () => pick([pick(handles), pick(handles), pick(emitters)]);
  const fade = () => ({ fade: pick([0, 0.03]) });

  const calls: ((emitter, playing) => unknown)[] = [
    () => bankroll.stop(anything(), fade()),
    () => bankroll.stopLoops(anything(), fade()),
    () => bankroll.pause(anything(), fade()),
    () => bankroll.resume(anything(), { all: true }),
    () => bankroll.breakLoops(anything()),
    () => bankroll.seek(anything(), below(10) / 10, { fraction: true }),
    () => audio.setState(pick(Object.values(States.mood))),
    () => bankroll.setListenerPosition(audio, below(5), 0, 0),
    () => below(8) || bankroll.setLanguage(audio, pick(["English", "French"])),
    () => below(8) || ask(audio.load(pick(events))),
    () => below(8) || ask(bankroll.unload(audio, pick(events))),
    world.change,
    world.change,
    (emitter) => ask(bankroll.getAuxSends(emitter)),
    (emitter) => emitter.setSwitch(pick(Object.values(Switches.surface))),
    (emitter) => emitter.setParameter(Parameters.speed, below(100) / 100),
    (emitter) => emitter.setPosition(...place()),
    (emitter) => bankroll.setOrientation(emitter, ...place()),
    (emitter) => bankroll.setPositions(emitter, [{ position: place() }, { position: place() }]),
    (emitter) => bankroll.setOcclusion(emitter, below(10) / 10),
    (emitter) => bankroll.setAuxSends(emitter, [{ bus: title.Buses.hall, level: below(3) / 2 }]),
    (emitter) => bankroll.postTrigger(emitter, Triggers.hit),
    (emitter) => bankroll.resetParameter(emitter, Parameters.speed),
    (emitter) => ask(bankroll.getParameter(emitter, Parameters.speed)),
    (emitter) => {
      emitter.dispose();
      emitters[emitters.indexOf(emitter)] = audio.emitter();
    },
    (_, playing) => bankroll.setParameter(playing, Parameters.speed, 1, { seconds: 0.05 }),
    (_, playing) => bankroll.onMarker(playing, () => {}),
    (_, playing) => bankroll.onMusic(playing, { beat() {} }),
    (_, playing) => bankroll.onEnd(playing, () => {}),
    (_, playing) => ask(bankroll.playbackPosition(playing)),
    (_, playing) => ask(bankroll.musicPosition(playing)),
  ];

  function message(): bankroll.MidiMessage {
    const key = 58 + below(5);
    return pick([
      { type: "noteOn", key, velocity: 90 },
      { type: "noteOn", key, velocity: 40, duration: 0.02, time: 0.01 },
      { type: "noteOff", key },
      { type: "controller", controller: pick([1, 64, 123]), value: pick([0, 127]) },
      { type: "pitchBend", value: 0.5 },
    ]);
  }

  function start(emitter) {
    if (!below(12)) return bankroll.postMidi(emitter, Events.organ, [message(), message()]);
    if (!below(20)) return bankroll.speak(emitter, Dialogues.greet, {}, { after: handles.at(-1) });
    const event = pick(events);
    if (event !== Events.radio) return emitter.post(event);
    return bankroll.postExternal(emitter, event, [[ExternalSources.message, MESSAGE]]);
  }

  return {
    counts,
    /** One post, and one other call. */
    turn() {
      const playing = start(pick(emitters));
      counts.posted++;
      void playing.ended.then(() => counts.ended++);
      if (handles.push(playing) > KEPT_POSTS) handles.shift().stop();
      pick(calls)(pick(emitters), pick(handles));
    },
    /** Stops everything and unloads it, and swaps each emitter for a new one. */
    clear() {
      bankroll.stop(audio);
      world.clear();
      handles.length = 0;
      for (const [index, emitter] of emitters.entries()) {
        emitter.dispose();
        emitters[index] = audio.emitter();
      }
      ask(bankroll.unload(audio, ...(events as any[]), Dialogues.greet));
    },
  };
}
