import type { WebAudio } from "../create-audio.ts";

/**
 * Feeds a node, such as a microphone's, to every Audio Input source that plays. Several nodes are
 * summed. Returns a function that disconnects it.
 */
export function connectInput({ context, node }: WebAudio, source: AudioNode): () => void {
  if (source.context !== context) {
    throw new TypeError("connectInput() takes a node that was made on audio.context.");
  }
  let connected = true;
  // The engine reads two channels, so Web Audio must fold any more down.
  node.channelCountMode = "clamped-max";
  source.connect(node);
  return () => {
    if (connected) source.disconnect(node);
    connected = false;
  };
}
