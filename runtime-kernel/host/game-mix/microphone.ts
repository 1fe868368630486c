import { check, checkOptions, PLAIN_OBJECT } from "../checks.ts";
import type { WebAudio } from "../create-audio.ts";
import { codedError } from "../diagnostics.ts";
import { AUDIO_WITH_NODE } from "../handle-rules.ts";
import type { Playing } from "../handles.ts";
import { feed, feedRules, type FeedOptions } from "./feed.ts";

export interface MicrophoneOptions extends FeedOptions {
  /** For `getUserMedia`: which device, echo cancellation and so on. */
  readonly constraints?: MediaTrackConstraints;
}

/** Asks for the microphone and feeds it to a bus. Stopping the result lets the microphone go. */
export async function feedMicrophone(
  audio: WebAudio,
  options: MicrophoneOptions = {},
): Promise<Playing> {
  check("feedMicrophone", "audio", audio, AUDIO_WITH_NODE);
  checkOptions("feedMicrophone", options, { ...feedRules(audio), constraints: PLAIN_OBJECT });
  const { constraints = true, ...feedOptions } = options;
  let stream: MediaStream;
  try {
    stream = await navigator.mediaDevices.getUserMedia({ audio: constraints });
  } catch (error) {
    throw codedError("ERR_MICROPHONE", `Cannot open the microphone: ${error}`);
  }
  const release = (): void => stream.getTracks().forEach((track) => track.stop());
  try {
    const playing = feed(audio, stream, feedOptions);
    void playing.ended.then(release);
    // The player unplugged it, or took the permission back.
    stream.getTracks()[0].onended = (): void => playing.stop();
    return playing;
  } catch (error) {
    release();
    throw error;
  }
}
