import type { WebAudio } from "../create-audio.ts";

/**
 * Feeds a node, such as a microphone's, to every Audio Input source that plays. Several nodes are
 * summed. Returns a function that disconnects it.
 */
export function connectInput({ context, node }: WebAudio, source: AudioNode): () => void {
  if (source.context !== context) {
    throw new TypeError("connectInput() takes a node that was made on audio.context.");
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
