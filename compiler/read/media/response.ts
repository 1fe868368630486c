import type { Recording } from "../../model/media.ts";

/** Each instance of a stereo response holds about 3 MB for each second. */
const MAX_SECONDS = 60;

/** Audio as a Convolution Reverb's response. Throws an error that gives the cause if it is too long. */
export function asResponse(audio: Recording): Recording {
  const seconds = audio.shape.frames / audio.shape.sampleRate;
  if (seconds > MAX_SECONDS) {
    throw new Error(`it lasts ${seconds.toFixed(1)} s, over the limit of ${MAX_SECONDS} s`);
  }
  // A response is needed whole, and loses nothing whatever the title's codec.
  return { ...audio, origin: undefined, convert: ({ flac }) => audio.convert({ flac }) };
}
