import { check, oneOf } from "../checks.ts";
import type { WebAudio } from "../create-audio.ts";
import { AUDIO } from "../handle-rules.ts";

const TYPES: AudioSessionType[] = [
  "auto",
  "ambient",
  "playback",
  "transient",
  "transient-solo",
  "play-and-record",
];

export type AudioSessionType =
  "auto" | "ambient" | "playback" | "transient" | "transient-solo" | "play-and-record";

/**
 * Sets the page's audio session type until the engine is disposed of, and returns whether the
 * browser has one. On an iPhone, "playback" sounds despite the silent switch.
 */
export function setAudioSessionType(audio: WebAudio, type: AudioSessionType): boolean {
  check("setAudioSessionType", "audio", audio, AUDIO);
  check("setAudioSessionType", "type", type, oneOf(...TYPES));
  const { audioSession } = navigator as { audioSession?: { type: AudioSessionType } };
  if (!audioSession || audio.session.disposed) return false;
  const previous = audioSession.type;
  audioSession.type = type;
  // First in the list, so that several calls are undone latest first.
  audio.session.cleanUps.unshift(() => (audioSession.type = previous));
  return true;
}
