import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { encodeFloatWav } from "../../runtime-kernel/codecs/wav.ts";
import { gameFolder } from "../support/package.ts";

const folder = gameFolder();

test("a game's own module runs unchanged under the bankroll-headless condition", () => {
  const channel = new Float32Array(4800).fill(0.5);
  const files = {
    "click.wav": encodeFloatWav({ sampleRate: 48_000, channels: [channel, channel] }),
    "game.js": `
      import { createAudio, createSound, setVolume } from "bankroll";
      const audio = await createAudio();
      const click = await createSound(audio, "/click.wav");
      setVolume(audio, 0.5);
      export const press = () => audio.post(click);`,
    "check.js": `
      import { interceptAudio } from "bankroll/node";
      const engines = interceptAudio();
      (await import("./game.js")).press();
      const [left] = await engines[0].finish();
      console.log(JSON.stringify([left[0], engines[0].log]));`,
  };
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
  const words = ["--conditions=bankroll-headless", "check.js"];
  const printed = execFileSync(process.execPath, words, { cwd: folder, encoding: "utf8" });
  expect(JSON.parse(printed)).toMatchObject([
    0.25,
    [{ media: "/click.wav", startTime: 0, endTime: 0.1 }],
  ]);
});
