import { at } from "bankroll";
import { levelOf, RATE, startCrowd } from "../crowd.ts";
import { startNativeCrowd } from "./native-crowd.ts";
import { sleep, withAudio } from "./start.ts";

const GAME_FRAME = 1 / 60;
const BLOCK = 128 / RATE;
const WARM_UP_MS = 1000;

/** Runs `work` with one side's voices playing, and the function that moves them. */
async function withCrowd(title, context, { side, voices, scale, scene }, work) {
  if (side.startsWith("native")) {
    const move = startNativeCrowd(context, voices, side === "nativePerBlock", scene);
    return work(move, async () => {});
  }
  if (side === "plain") {
    await context.audioWorklet.addModule("data:text/javascript,delete globalThis.WebAssembly");
  }
  return withAudio(context, async (audio) => {
    const move = await startCrowd(audio, title, voices, scale, scene);
    // Calls made as the game runs land between blocks, so those made ahead are put there too.
    const ahead = (seconds, time) =>
      at(audio, Math.round((time - GAME_FRAME) / BLOCK) * BLOCK, () => move(seconds));
    return work(context instanceof AudioContext ? move : ahead, () => audio.flush());
  });
}

/** Times an offline render, from the first call that moves a voice. */
export async function render(title, settings) {
  const context = new OfflineAudioContext(2, settings.seconds * RATE, RATE);
  return withCrowd(title, context, settings, async (move, deliver) => {
    const start = performance.now();
    for (let frame = 1; settings.moving && frame <= settings.seconds / GAME_FRAME; frame++) {
      move(frame * GAME_FRAME, frame * GAME_FRAME);
    }
    await deliver();
    const output = await context.startRendering();
    const time = performance.now() - start;
    return { time, level: levelOf([output.getChannelData(0), output.getChannelData(1)]) };
  });
}

/** Plays in real time, and counts the dropouts that Chromium reports once it has warmed up. */
export async function dropouts(title, settings) {
  const context = new AudioContext({ sampleRate: RATE });
  const counted = () => context["playbackStats"].underrunEvents;
  const count = await withCrowd(title, context, settings, async (move) => {
    const frame = () => move(context.currentTime, context.currentTime + 2 * GAME_FRAME);
    const timer = settings.moving && setInterval(frame, 1000 * GAME_FRAME);
    // The count is brought up to date once a second.
    await sleep(WARM_UP_MS + 1100);
    const before = counted();
    await sleep(1000 * settings.seconds);
    clearInterval(timer);
    return counted() - before;
  });
  await context.close();
  return count;
}
