import type { WebAudio } from "../create-audio.ts";

export type AudioSessionType =
  "auto" | "ambient" | "playback" | "transient" | "transient-solo" | "play-and-record";

/**
 * Sets the page's audio session type until the engine is disposed of, and returns whether the
 * browser has one. On an iPhone, "playback" sounds despite the silent switch.
 */
export function setAudioSessionType(audio: WebAudio, type: AudioSessionType): boolean {
  const { audioSession } = navigator as { audioSession?: { type: AudioSessionType } };
  if (!audioSession || audio.session.disposed) return false;
  const previous = audioSession.type;
  audioSession.type = type;
  // First in the list, so that several calls are undone latest first.
  audio.session.cleanUps.unshift(() => (audioSession.type = previous));
  return true;
}
