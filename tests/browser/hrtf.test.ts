import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { encodeFloatWav } from "../../runtime-kernel/codecs/wav.ts";
import { BROWSERS, useBrowser } from "../support/browsers.ts";
import { bundlers, gameFolder, writeEntry } from "../support/package.ts";
import { serve } from "../support/serve.ts";

const GAME = `
  import { at, createAudio, setHrtf } from "bankroll";
  import { bus, distancePositioning, event, media, play, sound } from "bankroll/v2";
  const source = media({ file: "click.wav", sampleRate: 48000, channels: 1, frames: 256 });
  const node = sound({ id: 2, source, bus: bus({ id: 1, busVolume: -20 }), features: [distancePositioning()] });
  const click = event({ id: 3, name: "click", actions: [play({ node })] });

  /** A click from each position, one every 1,024 frames, as each ear hears it. */
  export async function hear(positions) {
    const context = new OfflineAudioContext(2, 1024 * positions.length, 48000);
    const audio = await createAudio({ context, mediaUrl: "/media/" });
    for (const [index, position] of positions.entries()) {
      const emitter = audio.emitter();
      emitter.setPosition(...position);
      setHrtf(emitter, true);
      at(audio, (1024 * index) / 48000, () => emitter.post(click));
    }
    await audio.flush();
    const buffer = await context.startRendering();
    return positions.map((_, index) =>
      [0, 1].map((ear) => [...buffer.getChannelData(ear).subarray(1024 * index, 1024 * (index + 1))]),
    );
  }`;

const folder = gameFolder();
let site;
beforeAll(async () => {
  const impulse = new Float32Array(256).fill(0.5, 0, 1);
  mkdirSync(join(folder, "media"));
  writeFileSync(
    join(folder, "media/click.wav"),
    encodeFloatWav({ sampleRate: 48_000, channels: [impulse] }),
  );
  writeFileSync(join(folder, "game.js"), await bundlers.esbuild(writeEntry(folder, "entry", GAME)));
  site = await serve(folder);
});
afterAll(() => site.close());

const size = (samples) => Math.hypot(...samples);
const onset = (samples) => samples.findIndex((sample) => Math.abs(sample) > size(samples) / 10);

describe.each(BROWSERS)("%s", (name) => {
  const run = useBrowser(name);

  test("HRTF reaches the nearer ear earlier and louder, and front differs from back", async () => {
    const [right, left, front, back] = await run(
      site,
      `return (await import("/game.js")).hear([[1, 0, 0], [-1, 0, 0], [0, 0, -1], [0, 0, 1]]);`,
    );
    for (const [nearer, farther] of [right.toReversed(), left]) {
      expect(size(nearer)).toBeGreaterThan(2 * size(farther));
      // Sound takes about 0.7 ms, or 33 frames, to go round a head.
      expect(onset(farther) - onset(nearer)).toBeGreaterThan(15);
      expect(onset(farther) - onset(nearer)).toBeLessThan(50);
    }
    // The click of 0.5 has come through its bus, at -20 dB.
    expect(size(front.flat())).toBeCloseTo(0.05, 3);
    const difference = front[0].map((sample, frame) => sample - back[0][frame]);
    expect(size(difference)).toBeGreaterThan(size(front[0]) / 4);
  });
});
