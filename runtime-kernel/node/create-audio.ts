import { checkOptions } from "../host/checks.ts";
import type { AudioOptions, WebAudio } from "../host/create-audio.ts";
import { urlOf } from "../host/loading/url-of.ts";
import { StalePosts } from "../host/page/stale-posts.ts";
import { HeadlessAudio, headlessRules, type HeadlessOptions } from "./headless.ts";
import { readUrl } from "./public-folder.ts";

/** As much of an AudioContext as a game's logic reads: the clock and the state. */
class HeadlessContext extends EventTarget {
  state: AudioContextState = "running";
  readonly #audio: HeadlessAudio;

  constructor(audio: HeadlessAudio) {
    super();
    this.#audio = audio;
    audio.session.cleanUps.push(() => (this.state = "closed"));
  }

  get sampleRate(): number {
    return this.#audio.sampleRate;
  }

  get currentTime(): number {
    return this.#audio.currentTime;
  }

  async suspend(): Promise<void> {
    this.#become("suspended");
  }

  async resume(): Promise<void> {
    this.#become("running");
  }

  #become(state: AudioContextState): void {
    if (this.state === state || this.state === "closed") return;
    this.state = state;
    this.#audio.suspended = state !== "running";
    this.dispatchEvent(new Event("statechange"));
  }
}

let interception: { options: HeadlessOptions; made: HeadlessAudio[] } | undefined;

/**
 * Gives later calls of this module's `createAudio` options that override the game's own. Returns
 * the list to which they add their engines, so that a test can step them.
 */
export function interceptAudio(options: HeadlessOptions = {}): HeadlessAudio[] {
  checkOptions("interceptAudio", options, headlessRules());
  interception = { options, made: [] };
  return interception.made;
}

/** Stands in for the browser's `createAudio`, where `bankroll` is an alias of `bankroll/node`. */
export async function createAudio(options: AudioOptions = {}): Promise<HeadlessAudio & WebAudio> {
  checkOptions("createAudio", options, headlessRules());
  const { publicFolder = "." } = interception?.options ?? {};
  const audio = new HeadlessAudio({
    media: (file) => readUrl(publicFolder, urlOf(options.mediaUrl ?? "", file)),
    ...options,
    ...interception?.options,
  });
  interception?.made.push(audio);
  const context = new HeadlessContext(audio) as unknown as BaseAudioContext;
  const posts = new StalePosts(audio.session, context);
  audio.session.context = context;
  audio.session.posted = (event, id, time, endless): void => {
    if (!endless) posts.add(event, id, time);
  };
  return Object.assign(audio, { context } as WebAudio);
}
