import { check } from "../checks.ts";
import type { WebAudio } from "../create-audio.ts";
import { AUDIO_WITH_NODE } from "../handle-rules.ts";
import { AUDIO_NODE } from "../option-rules.ts";

/**
 * Feeds a node, such as a microphone's, to every Audio Input source that plays. Several nodes are
 * summed. Returns a function that disconnects it.
 */
export function connectInput(audio: WebAudio, source: AudioNode): () => void {
  check("connectInput", "audio", audio, AUDIO_WITH_NODE);
  check("connectInput", "source", source, AUDIO_NODE);
  const { context, node } = audio;
  if (source.context !== context) {
    throw new TypeError("connectInput(): source must be made on audio.context.");
  }
  // It folds any source to the first two channels of the engine's input, and mono at -3 dB.
  const stereo = context.createStereoPanner();
  let connected = true;
  source.connect(stereo).connect(node);
  return () => {
    if (connected) source.disconnect(stereo);
    stereo.disconnect();
    connected = false;
  };
}
