import type { WebAudio } from "../create-audio.ts";
import { codedError } from "../diagnostics.ts";
import type { Playing } from "../handles.ts";
import { feed, type FeedOptions } from "./feed.ts";

export interface MicrophoneOptions extends FeedOptions {
  /** For `getUserMedia`: which device, echo cancellation and so on. */
  readonly constraints?: MediaTrackConstraints;
}

/** Asks for the microphone and feeds it to a bus. Stopping the result lets the microphone go. */
export async function feedMicrophone(
  audio: WebAudio,
  options: MicrophoneOptions = {},
): Promise<Playing> {
  let stream: MediaStream;
  try {
    stream = await navigator.mediaDevices.getUserMedia({ audio: options.constraints ?? true });
  } catch (error) {
    throw codedError("ERR_MICROPHONE", `Cannot open the microphone: ${error}`);
  }
  const release = (): void => stream.getTracks().forEach((track) => track.stop());
  try {
    const playing = feed(audio, stream, options);
    void playing.ended.then(release);
    // The player unplugged it, or took the permission back.
    stream.getTracks()[0].onended = (): void => playing.stop();
    return playing;
  } catch (error) {
    release();
    throw error;
  }
}
