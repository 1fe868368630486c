import { check } from "../checks.ts";
import type { WebAudio } from "../create-audio.ts";
import { AUDIO_WITH_NODE } from "../handle-rules.ts";
import { untilDisposed } from "../page/until-disposed.ts";

export interface MixStream {
  readonly stream: MediaStream;
  /** Ends the stream's track. Disposing of the engine does too. */
  dispose(): void;
}

/** The whole mix as a MediaStream, for a MediaRecorder or WebRTC. The speakers still get it. */
export function createMixStream(audio: WebAudio): MixStream {
  check("createMixStream", "audio", audio, AUDIO_WITH_NODE);
  const { context, node } = audio;
  if (!("createMediaStreamDestination" in context)) {
    throw new TypeError("createMixStream() needs a real-time AudioContext.");
  }
  const destination = (context as AudioContext).createMediaStreamDestination();
  const tracks = destination.stream.getTracks();
  const { signal, stop } = untilDisposed(audio);
  const close = (): void => {
    for (const track of tracks) track.stop();
    node.disconnect(destination);
  };
  node.connect(destination);
  if (signal.aborted) close();
  else signal.addEventListener("abort", close);
  return { stream: destination.stream, dispose: stop };
}
