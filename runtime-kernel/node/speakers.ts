import idle from "#unit/taps/idle";
import { at } from "../host/at.ts";
import { createAudio, type WebAudio } from "../host/create-audio.ts";
import { codedError } from "../host/diagnostics.ts";
import type { SessionOptions } from "../host/session.ts";
import { decodeFile, type MediaFolder } from "./media-folder.ts";

type WebAudioApi = Pick<typeof globalThis, "AudioContext" | "AudioWorkletNode">;

const INSTEAD = "`bankroll render` writes a WAV file without one.";

async function importWebAudio(): Promise<WebAudioApi> {
  // Not a literal: the package is optional, so its types may be absent.
  const name = "node-web-audio-api";
  try {
    return await import(name);
  } catch (error) {
    const { message, code } = error as NodeJS.ErrnoException;
    const library = /\blib(asound|jack)[\w.]*/.exec(message);
    const cause = library
      ? `${library[0]} is missing. Install ${library[1] === "jack" ? "libjack0" : "libasound2"} (on Debian and Ubuntu, with apt)`
      : code === "ERR_MODULE_NOT_FOUND"
        ? `the optional package ${name} is not installed. Run npm install ${name}`
        : `${name} did not load: ${message}`;
    throw codedError("ERR_NO_AUDIO_LIBRARY", `There is no sound output, as ${cause}. ${INSTEAD}`);
  }
}

/** Opens the default sound device or, if `silent`, a context that keeps time without one. */
export async function openSpeakers(silent: boolean): Promise<AudioContext> {
  const { AudioContext, AudioWorkletNode } = await importWebAudio();
  // The host looks for it where a browser has it.
  globalThis.AudioWorkletNode ??= AudioWorkletNode;
  const options = { latencyHint: "playback", sinkId: silent ? { type: "none" } : undefined };
  try {
    return new AudioContext(options as AudioContextOptions);
  } catch (error) {
    const cause = (error as Error).message;
    throw codedError(
      "ERR_NO_AUDIO_DEVICE",
      `No sound device could be opened (${cause}). ${INSTEAD}`,
    );
  }
}

/** The browser's engine on a context in Node, whose own decoder is not exact and has no Opus. */
export async function createSpeakerAudio(
  context: AudioContext,
  media: MediaFolder,
  options: SessionOptions,
): Promise<WebAudio> {
  const audio = await createAudio({ ...options, context });
  const { transport } = audio.session;
  transport.decode = (record): Promise<Float32Array[]> => decodeFile(media, record);
  transport.download = undefined;
  return audio;
}

/** Resolves when all has ended, but not before `earliest` or after `latest` on the context's clock. */
export function untilIdle(audio: WebAudio, earliest: number, latest: number): Promise<void> {
  const { session } = audio;
  return new Promise((resolve) => {
    session.handlers.idle = resolve;
    at(audio, earliest, () => session.send([idle, "idle"]));
    session.sendAt(latest, ["echo", "idle"]);
  });
}
