import { MEDIA_RATE, positionAt, RATE } from "../crowd.ts";
import { residueOf, toneOf } from "../tones.ts";
import { bufferOf } from "./native-crowd.ts";
import { sleep, withAudio } from "./start.ts";

const GAME_FRAMES = 100;

/** Says on which frame each silence ends. */
const ONSET_PROCESSOR = `registerProcessor("onset", class extends AudioWorkletProcessor {
  silent = true;
  process([[samples = []]]) {
    const at = samples.findIndex(Boolean);
    if (this.silent && at >= 0) this.port.postMessage(currentFrame + at);
    this.silent = at < 0;
    return true;
  }
});`;

async function live<Result>(work: (context: AudioContext) => Promise<Result>) {
  const context = new AudioContext({ sampleRate: RATE });
  return work(context).finally(() => context.close());
}

/** The game thread's mean time for a frame, in which every emitter moves and the moves are sent. */
async function timeMoves(setters: ((x: number, y: number, z: number) => void)[]) {
  let total = 0;
  for (let frame = 0; frame < GAME_FRAMES; frame++) {
    const positions = setters.map((_, index) => positionAt(index, frame / 60));
    const start = performance.now();
    for (const [index, [x, y, z]] of positions.entries()) setters[index](x, y, z);
    await undefined;
    total += performance.now() - start;
    await sleep(4);
  }
  return total / GAME_FRAMES;
}

export function moveEmitters(_, { side, count }) {
  const movers = (create) => timeMoves(Array.from({ length: count }, create));
  return live((context) => {
    if (side === "bankroll") {
      return withAudio(context, (audio) =>
        movers(() => {
          const emitter = audio.emitter();
          return (x, y, z) => emitter.setPosition(x, y, z);
        }),
      );
    }
    return movers(() => {
      const { positionX, positionY, positionZ } = new PannerNode(context);
      return (x, y, z) => {
        positionX.value = x;
        positionY.value = y;
        positionZ.value = z;
      };
    });
  });
}

/** Milliseconds on the context's clock from each call to its first sample, for both sides. */
export function onsets({ Events }, { count }) {
  return live((context) =>
    withAudio(context, async (audio) => {
      const module = new Blob([ONSET_PROCESSOR], { type: "text/javascript" });
      await context.audioWorklet.addModule(URL.createObjectURL(module));
      const listener = new AudioWorkletNode(context, "onset");
      audio.node.connect(listener).connect(context.destination);
      await audio.load(Events.click);
      const buffer = bufferOf(new Float32Array(MEDIA_RATE / 100).fill(0.5));

      async function delayOf(play: () => void) {
        await sleep(50 + 10 * Math.random());
        const heard = new Promise<MessageEvent>((resolve) => (listener.port.onmessage = resolve));
        const { currentTime } = context;
        play();
        return 1000 * ((await heard).data / RATE - currentTime);
      }
      const delays = { bankroll: [] as number[], native: [] as number[] };
      while (delays.native.length < count) {
        delays.bankroll.push(await delayOf(() => audio.post(Events.click)));
        delays.native.push(
          await delayOf(() => {
            const source = new AudioBufferSourceNode(context, { buffer });
            source.connect(listener);
            source.start();
          }),
        );
      }
      return { ...delays, output: 1000 * (context.baseLatency + context.outputLatency) };
    }),
  );
}

/** What resampling a tone from 44.1 to 48 kHz adds to it, in dB. */
export async function aliasing({ Events }, { side, hertz }) {
  const context = new OfflineAudioContext(2, RATE / 2, RATE);
  const render = async () => residueOf((await context.startRendering()).getChannelData(0), hertz);
  if (side === "bankroll") {
    return withAudio(context, async (audio) => {
      audio.post(Events[`tone${hertz}`]);
      await audio.flush();
      return render();
    });
  }
  const source = new AudioBufferSourceNode(context, { buffer: bufferOf(toneOf(hertz)) });
  source.connect(context.destination);
  source.start();
  return render();
}
