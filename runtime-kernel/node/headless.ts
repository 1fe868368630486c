import { check, checkOptions, FUNCTION, LOCATION, numberFrom, type Rules } from "../host/checks.ts";
import type { AudioOptions } from "../host/create-audio.ts";
import { echo } from "../host/echo.ts";
import { audioRules } from "../host/option-rules.ts";
import { setImmediate } from "node:timers/promises";
import { TextDecoder, TextEncoder } from "node:util";
import simdUnit from "#unit/simd/enable";
import surroundUnit from "#unit/surround/enable";
import logUnit from "#unit/taps/log";
import type { Engine, Unit } from "../engine/index.ts";
import { BLOCK_FRAMES } from "../engine/math.ts";
import type { SoundTransport } from "../host/game-mix/sound-source.ts";
import { Audio } from "../host/handles.ts";
import { flush, load } from "../host/loading/keeping.ts";
import { Session, type SessionOptions } from "../host/session.ts";
import { warnOfSilentDefaults } from "../host/silent-defaults.ts";
import { sendSlice } from "../host/slices.ts";
import { CHANNEL_COUNTS } from "../link/speakers.ts";
import type * as Log from "../units/taps/log.ts";
import { decodeMedia } from "../codecs/decode.ts";
import type { HeardSound } from "./heard-sound.ts";
import { decodeFile, type MediaFolder } from "./media-folder.ts";
import { readUrl } from "./public-folder.ts";
import { UnitLoader } from "./unit-loader.ts";

export interface HeadlessOptions extends SessionOptions {
  /** The generated `media` folder, or a function that returns a file of it. */
  media?: MediaFolder;
  /** The folder that stands for the site's root, where URLs are read: "." by default. */
  publicFolder?: string | URL;
  /** 48,000 by default. */
  sampleRate?: number;
}

/** Six hours, whose samples are 8 GB at 48 kHz. */
const MAX_SECONDS = 21_600;

/** It takes a browser's options too, so that a game's own can be passed on. @internal */
export function headlessRules(): Rules<HeadlessOptions & AudioOptions> {
  return {
    ...audioRules(),
    media: {
      expects: "a folder or a function",
      isType: (value) => LOCATION.isType(value) || FUNCTION.isType(value),
    },
    publicFolder: LOCATION,
    sampleRate: numberFrom(3000, 768_000),
  };
}

/** Starts the same engine that a browser runs, with no context. Its seed is 0 by default. */
export function createHeadlessAudio(options: HeadlessOptions = {}): HeadlessAudio {
  checkOptions("createHeadlessAudio", options, headlessRules());
  return new HeadlessAudio(options);
}

/** An engine with no context, which renders when it is asked to. */
export class HeadlessAudio extends Audio {
  readonly sampleRate: number;
  /** Every sound that has played, in the order of their starts. */
  readonly log: HeardSound[] = [];
  /** @internal */
  readonly engine: Engine;
  /** Its clock stands still, and steps give silence. @internal */
  suspended = false;
  /** Frames at the end of the last block that no step has returned yet. */
  #spare = 0;
  /** The engine has said something that the session may be acting on. */
  #notified = false;
  readonly #decoding: Promise<unknown>[] = [];

  /** @internal */
  constructor(options: HeadlessOptions) {
    // Jest's jsdom hides these from the decoders, and from look-ups by name.
    globalThis.TextDecoder ??= TextDecoder as never;
    globalThis.TextEncoder ??= TextEncoder;
    const units = new UnitLoader();
    const { sampleRate = 48_000, publicFolder = ".", media = publicFolder } = options;
    const channels = CHANNEL_COUNTS[options.channels ?? "stereo"];
    const engine = new units.core.Engine(
      sampleRate,
      { ...options },
      (notification) => {
        this.#notified = true;
        // A game's callback must not run in the middle of a block.
        queueMicrotask(() => session.receive(notification));
      },
      channels,
    );
    const awaited = <Result>(decoding: Promise<Result>): Promise<Result> => {
      this.#decoding.push(decoding);
      return decoding;
    };
    const bytesOf = async (file: string | ArrayBuffer): Promise<Uint8Array> =>
      typeof file === "string" ? readUrl(publicFolder, file) : new Uint8Array(file);
    const transport: SoundTransport = {
      addUnits: async (added) => added.forEach((unit) => units.add(unit)),
      post: units.core.createInbox(engine, units.registry),
      decode: (record) => awaited(decodeFile(media, record)),
      decodeSound: (file) => awaited(bytesOf(file).then(decodeMedia)),
      close: async () => {},
    };
    const session = new Session(transport, { ...options });
    super(session, 0);
    session.loading = { load, flush };
    session.outbox.sendSlice = sendSlice;
    this.engine = engine;
    this.sampleRate = sampleRate;

    warnOfSilentDefaults(session);
    session.linker.need(logUnit);
    session.linker.need(simdUnit);
    for (const unit of session.linker.newUnits.splice(0)) units.add(unit);
    (units.registry[logUnit.name] as typeof Log).keepLog(engine, this.log);
    (units.registry[simdUnit.name] as Unit).command(engine);
    if (channels > 2) session.send([surroundUnit]);
  }

  /** Seconds rendered so far. This is the clock that `at` counts on. */
  get currentTime(): number {
    return (this.engine.now - this.#spare) / this.sampleRate;
  }

  /** Nothing is playing, and the buses' tails have ended. */
  get idle(): boolean {
    const { engine, session } = this;
    return !session.endings.size && !engine.voices.length && !engine.output.fed;
  }

  /**
   * Renders the next `seconds`, an array for each channel. Time stands still while media loads, so nothing
   * is ever late. Calls made between steps take effect at the next multiple of 128 frames.
   */
  step(seconds: number): Promise<Float32Array[]> {
    return this.#render("step", seconds, false);
  }

  /** Renders until it is idle, or for `maxSeconds` if that comes first. */
  finish(maxSeconds = 30): Promise<Float32Array[]> {
    return this.#render("finish", maxSeconds, true);
  }

  async #render(call: string, seconds: number, untilIdle: boolean): Promise<Float32Array[]> {
    const { engine } = this;
    check(call, untilIdle ? "maxSeconds" : "seconds", seconds, numberFrom(0, MAX_SECONDS));
    const frames = engine.frames(seconds);
    const output = engine.output.buffers.map(() => new Float32Array(frames));
    let done = 0;
    await this.#catchUp();
    while (done < frames && !this.session.disposed && !this.suspended) {
      if (!this.#spare) {
        engine.render();
        this.#spare = BLOCK_FRAMES;
        if (this.#notified) await this.#catchUp();
      }
      const from = BLOCK_FRAMES - this.#spare;
      const count = Math.min(this.#spare, frames - done);
      for (const [channel, samples] of engine.output.buffers.entries()) {
        output[channel].set(samples.subarray(from, from + count), done);
      }
      done += count;
      this.#spare -= count;
      if (untilIdle && this.idle) return output.map((samples) => samples.slice(0, done));
    }
    return output;
  }

  /** Delivers commands, and answers the engine's requests for media, until there are no more. */
  async #catchUp(): Promise<void> {
    const { session } = this;
    do {
      await Promise.allSettled(this.#decoding.splice(0));
      await Promise.allSettled(session.supplies);
      await echo(session);
      // Lets promise callbacks run, such as a game's on `ended`, before time moves on.
      await setImmediate();
    } while (this.#decoding.length || session.outbox.sending);
    this.#notified = false;
  }
}
