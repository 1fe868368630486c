import { memoryUsed } from "bankroll";
import type { TitleSpec, TrackSpec } from "../support/bank-writer/index.ts";
import { levelOf, RATE } from "./crowd.ts";
import { against, figure, type Settings } from "./figures.ts";
import { headlessTitle } from "./game.ts";

const SECONDS = 600;
const LAYERS = 4;
const STEP_SECONDS = 0.25;

function layerOf(layer: number, seconds: number): TrackSpec {
  const samples = new Float32Array(seconds * RATE);
  const step = (2 * Math.PI * 110.01 * (layer + 1)) / RATE;
  for (let frame = 0; frame < samples.length; frame++) samples[frame] = Math.sin(step * frame) / 8;
  const clip = { samples: [samples, samples], file: `layer${layer}.wav`, storage: "streamed" };
  return { kind: "musicTrack", clips: [clip] } as TrackSpec;
}

/** The event `music` plays a segment of four stereo tracks. */
export function musicTitle(seconds: number): TitleSpec {
  const children = Array.from({ length: LAYERS }, (_, layer) => layerOf(layer, seconds));
  return { events: { music: { kind: "musicSegment", children } } };
}

export async function memory({ folder }: Settings) {
  const title = await headlessTitle(folder, musicTitle(SECONDS));
  const audio = title.start();
  audio.post(title.Events.music);
  // Each layer is a sine at an eighth of full scale, on both sides.
  const expected = 10 * Math.log10(LAYERS / 8 ** 2);
  let peak = 0;
  while (audio.currentTime < SECONDS - 1) {
    const level = levelOf(await audio.step(STEP_SECONDS));
    if (audio.currentTime > 1 && !(Math.abs(level - expected) < 0.5)) {
      throw new Error(`The music is at ${level} dB after ${audio.currentTime} s.`);
    }
    peak = Math.max(peak, await memoryUsed(audio));
  }
  return [
    against(24, 8, figure("decoded audio held, at its peak", "MB", peak / 1e6)),
    figure("the same music decoded whole", "MB", (LAYERS * 2 * SECONDS * RATE * 4) / 1e6),
  ];
}
