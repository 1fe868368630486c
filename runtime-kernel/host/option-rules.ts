import { BOOLEAN, FINITE, FUNCTION, isObject, LOCATION } from "./checks.ts";
import { numberFrom, oneOf, STRING, type Rules } from "./checks.ts";
import type { AudioOptions } from "./create-audio.ts";
import { DEVELOPMENT } from "./development.ts";

// Web Audio's objects are known by their members, since they can come from another frame.
export const AUDIO_NODE = {
  expects: DEVELOPMENT && "an AudioNode",
  isType: (value: unknown): boolean =>
    isObject(value) && "context" in value && typeof value.connect === "function",
};

export function audioRules(): Rules<AudioOptions> {
  return {
    mediaUrl: LOCATION,
    workletUrl: LOCATION,
    fetch: FUNCTION,
    stallSeconds: numberFrom(0.001, Infinity),
    maxLateSeconds: numberFrom(0, Infinity),
    autoResume: BOOLEAN,
    context: {
      expects: DEVELOPMENT && "an AudioContext that is not closed",
      isType: (value) => isObject(value) && "currentTime" in value && "state" in value,
      isInRange: ({ state }: BaseAudioContext) => state !== "closed",
    },
    destination: AUDIO_NODE,
    onDiagnostic: FUNCTION,
    seed: FINITE,
    language: STRING,
    oneShotVoices: numberFrom(1, Infinity),
    continuousVoices: numberFrom(1, Infinity),
    channels: oneOf("stereo", "quad", "5.1", "7.1"),
    handedness: oneOf("right", "left"),
  };
}
