import { levelOf, RATE } from "../crowd.ts";
import { impulseResponse, reverbInput } from "../reverb-input.ts";
import { withAudio } from "./start.ts";

async function timed(context: OfflineAudioContext) {
  const start = performance.now();
  const output = await context.startRendering();
  const time = performance.now() - start;
  return { time, level: levelOf([output.getChannelData(0), output.getChannelData(1)]) };
}

function bufferOf(channels: Float32Array[]) {
  const { length } = channels[0];
  const buffer = new AudioBuffer({ length, numberOfChannels: 2, sampleRate: RATE });
  channels.forEach((samples, channel) => buffer.getChannelData(channel).set(samples));
  return buffer;
}

/** Times an offline render of the event `dry` or `wet`. */
export function ours(title, { event, seconds }) {
  const context = new OfflineAudioContext(2, seconds * RATE, RATE);
  return withAudio(context, async (audio) => {
    audio.post(title.Events[event]);
    await audio.flush();
    return timed(context);
  });
}

/** The same with native nodes. The response is transformed before the clock starts. */
export function native(_, { event, seconds, responseSeconds }) {
  const context = new OfflineAudioContext(2, seconds * RATE, RATE);
  const source = new AudioBufferSourceNode(context, {
    buffer: bufferOf(reverbInput()),
    loop: true,
  });
  const buffer = bufferOf(impulseResponse(responseSeconds));
  const last =
    event === "wet"
      ? source.connect(new ConvolverNode(context, { buffer, disableNormalization: true }))
      : source;
  last.connect(context.destination);
  source.start();
  return timed(context);
}
