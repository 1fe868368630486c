import { queryObjects } from "node:v8";
import { memoryUsed } from "bankroll";
import { createHeadlessAudio } from "bankroll/node";
import { createGame } from "./game.ts";

const POSTS_A_BLOCK = 20;
/** Low, so that the time goes on starting and ending sounds, and not on mixing them. */
const SAMPLE_RATE = 12_000;
/** Long enough for every fade, delay and tail of the title. */
const REST_SECONDS = 1;

/** Node's own figures leave these out. */
const wasmMemories = new Set<WeakRef<WebAssembly.Memory>>();
WebAssembly.Memory = new Proxy(WebAssembly.Memory, {
  construct(Memory, [limits]) {
    const made = new Memory(limits);
    wasmMemories.add(new WeakRef(made));
    return made;
  },
});

/** Collects garbage, then counts what is left. */
export function memory() {
  const objects = queryObjects(Object, { format: "count" });
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  const sizes = [...wasmMemories].map((held) => held.deref()?.buffer.byteLength ?? 0);
  const wasmMegabytes = sizes.reduce((sum, size) => sum + size, 0) / 1e6;
  return { objects, megabytes: (heapUsed + arrayBuffers) / 1e6, wasmMegabytes };
}

/** One engine, with a seeded game on the soak's title. */
export function startSoak(title, media, seed: number) {
  const faults = new Set<string>();
  const audio = createHeadlessAudio({
    seed,
    sampleRate: SAMPLE_RATE,
    media,
    onDiagnostic: ({ code, message }) => code.startsWith("ERR_") && faults.add(message),
  });
  const game = createGame(audio, title, seed);

  return {
    counts: game.counts,

    /** Makes some posts, and stops nothing afterwards, so that no leak is swept up. */
    async play(posts: number) {
      const blocks = Math.ceil(posts / POSTS_A_BLOCK);
      const started = process.cpuUsage();
      let voices = 0;
      for (let block = 0; block < blocks; block++) {
        for (let post = 0; post < POSTS_A_BLOCK; post++) game.turn();
        const output = await audio.step(128 / SAMPLE_RATE);
        if (!output.every((side) => side.every(Number.isFinite))) faults.add("It is not finite.");
        voices += audio.engine.voices.length;
        // The log is the one thing that a headless engine is meant to keep.
        audio.log.length = 0;
      }
      const { user, system } = process.cpuUsage(started);
      return { meanVoices: voices / blocks, microsecondsABlock: (user + system) / blocks };
    },

    /** Stops and unloads everything, and returns all that went wrong. */
    async finish() {
      game.clear();
      await audio.step(REST_SECONDS);
      const { posted, ended, asked, answered } = game.counts;
      const bytes = await memoryUsed(audio);
      return [
        ...faults,
        (ended < posted || answered < asked) && "A promise never settled.",
        !audio.idle && "Something still plays after a stop of everything.",
        bytes > 0 && `${bytes} bytes of audio are held after unloading everything.`,
      ].filter(Boolean);
    },
  };
}
