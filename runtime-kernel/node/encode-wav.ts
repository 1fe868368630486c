import * as wav from "../codecs/wav.ts";
import { check, checkList, numberFrom, PLAIN_OBJECT, type Rule } from "../host/checks.ts";

const CHANNEL: Rule = {
  expects: "a Float32Array",
  isType: (value) => Object.prototype.toString.call(value) === "[object Float32Array]",
};

/** Makes a 32-bit float WAV file. */
export const encodeFloatWav: typeof wav.encodeFloatWav = (audio) => {
  const call = "encodeFloatWav";
  check(call, "audio", audio, PLAIN_OBJECT);
  check(call, "audio.sampleRate", audio.sampleRate, numberFrom(1, 768_000));
  checkList(call, "audio.channels", audio.channels, CHANNEL);
  check(call, "audio.channels.length", audio.channels.length, numberFrom(1, 255));
  return wav.encodeFloatWav(audio);
};
