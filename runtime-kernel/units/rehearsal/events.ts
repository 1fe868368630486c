// Code is compiled when it is first called, and is slow until it has run often. So a game's events
// are played unheard on an engine of their own, a little after each block.
import {
  createInbox,
  Engine,
  runCommand,
  type EventRecord,
  type Live,
} from "../../engine/index.ts";
import type { RehearsedEvent, Setting } from "../../link/rehearsal.ts";
import { takeSteps, type Steps } from "./steps.ts";

/** Enough for music to begin, and for a stop to be over. */
const BLOCKS_PLAYED = 6;
/** V8 learns what a function meets only once it has run a few times. */
const TURNS = 4;
/** V8 has optimised a post after some thousands. */
const BURSTS = 400;
const BLOCKS_IN_A_BURST = 2;
const MOST_POSTS_IN_A_BURST = 10;
/** It is read as a post is, and does nothing. */
const LIKE_A_POST = JSON.stringify(["link", { $record: 0 }, 1, 0, null]);

class Stage {
  readonly #engine: Engine;
  readonly #receive: ReturnType<typeof createInbox>;
  #lastId = 0;
  #lastCutId = 0;

  constructor({ sampleRate, options, innerLoops, media }: Engine) {
    this.#engine = new Engine(sampleRate, options, () => {});
    this.#engine.innerLoops = innerLoops;
    for (const [record, channels] of media.decoded)
      this.#engine.media.decoded.set(record, channels);
    this.#receive = createInbox(this.#engine, {});
  }

  post(event: EventRecord): void {
    this.#receive([[LIKE_A_POST]]);
    runCommand(this.#engine, ["post", event, ++this.#lastId, 0]);
  }

  set(setting: Live<Setting>): void {
    const engine = this.#engine;
    for (const [group, value] of setting) engine.guard(() => engine.setSync(group, value));
  }

  *render(blocks: number): Steps {
    for (let block = 0; block < blocks; block++) yield this.#engine.render();
  }

  /** Takes each voice that has an end to just before it, and stops any that had such a chance. */
  cutShort(): void {
    for (const event of this.#engine.events.slice()) if (event.id <= this.#lastCutId) event.stop();
    this.#lastCutId = this.#lastId;
    for (const { sampler } of this.#engine.voices) {
      if (sampler && sampler.length < Infinity)
        sampler.position = Math.max(sampler.position, sampler.length - 1);
    }
  }

  /** Voices give back what they hold of the loops' memory as they end. */
  *clear(): Steps {
    for (const event of this.#engine.events.slice()) event.stop();
    yield* this.render(BLOCKS_PLAYED);
    for (const voice of this.#engine.voices) voice.end();
  }
}

function* playEach(engine: Engine, events: Live<RehearsedEvent>[]): Steps {
  const stage = new Stage(engine);
  for (const { event, settings } of events) {
    for (const [turn, setting] of settings.entries()) {
      yield stage.set(setting);
      if (!turn) yield stage.post(event);
      yield* stage.render(BLOCKS_PLAYED);
    }
    yield* stage.clear();
  }
}

function* playInBursts(engine: Engine, event: EventRecord): Steps {
  const stage = new Stage(engine);
  for (let burst = 0; burst < BURSTS; burst++) {
    // The first are the slowest, so are small.
    const posts = Math.min(1 + burst / 8, MOST_POSTS_IN_A_BURST);
    for (let post = 0; post < posts; post++) stage.post(event);
    yield* stage.render(BLOCKS_IN_A_BURST);
    stage.cutShort();
  }
  yield* stage.clear();
}

/** Plays each event a few times, and then one sound over and over. */
export function command(
  engine: Engine,
  events: Live<RehearsedEvent>[],
  inBursts?: EventRecord,
): void {
  takeSteps(engine, playEach(engine, Array(TURNS).fill(events).flat()));
  if (!inBursts) return;
  // The game's first sound would undo what V8 had optimised before it, and no stall is heard till then.
  const stop = engine.observe({
    afterBlock: () => {
      if (!engine.output.fed) return;
      stop();
      takeSteps(engine, playInBursts(engine, inBursts));
    },
  });
}
