import { CHANNEL_COUNTS, LEFT, RIGHT, SIDE_LEFT, SIDE_RIGHT } from "../../link/speakers.ts";
import { check } from "../checks.ts";
import type { WebAudio } from "../create-audio.ts";
import { AUDIO_WITH_NODE } from "../handle-rules.ts";
import { untilDisposed } from "../page/until-disposed.ts";

export interface MixStream {
  readonly stream: MediaStream;
  /** Ends the stream's track. Disposing of the engine does too. */
  dispose(): void;
}

/**
 * Web Audio folds up to 5.1 into stereo, and drops what is wider. So it is given six channels, which
 * of 7.1 end with the back pair, and the sides join at the same gain. Returns the nodes to feed.
 */
function foldInto(destination: AudioNode): AudioNode[] {
  const { context } = destination;
  const firstSix = Object.assign(context.createGain(), {
    channelCount: CHANNEL_COUNTS["5.1"],
    channelCountMode: "explicit",
  });
  firstSix.connect(destination);
  const all = context.createChannelSplitter(CHANNEL_COUNTS["7.1"]);
  const sides = context.createChannelMerger(CHANNEL_COUNTS.stereo);
  all.connect(sides, SIDE_LEFT, LEFT);
  all.connect(sides, SIDE_RIGHT, RIGHT);
  const sideLevel = context.createGain();
  sideLevel.gain.value = Math.SQRT1_2;
  sides.connect(sideLevel).connect(destination);
  return [firstSix, all];
}

/** The whole mix as a stereo MediaStream, for a MediaRecorder or WebRTC. The speakers still get it. */
export function createMixStream(audio: WebAudio): MixStream {
  check("createMixStream", "audio", audio, AUDIO_WITH_NODE);
  const { context, node } = audio;
  if (!("createMediaStreamDestination" in context)) {
    throw new TypeError("createMixStream() needs a real-time AudioContext.");
  }
  const destination = (context as AudioContext).createMediaStreamDestination();
  const tracks = destination.stream.getTracks();
  const inputs = foldInto(destination);
  const { signal, stop } = untilDisposed(audio);
  const close = (): void => {
    for (const track of tracks) track.stop();
    for (const input of inputs) node.disconnect(input);
  };
  for (const input of inputs) node.connect(input);
  if (signal.aborted) close();
  else signal.addEventListener("abort", close);
  return { stream: destination.stream, dispose: stop };
}
