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

test("media is decoded where the globals are those of Jest's jsdom", () => {
  const script = `
    delete globalThis.TextDecoder;
    delete globalThis.TextEncoder;
    globalThis.Uint8Array = class extends Uint8Array {};
    const { createHeadlessAudio, createSound } = await import("bankroll/node");
    for (const name of ["tone.flac", "tone.ogg", "tone.opus"]) {
      const audio = createHeadlessAudio({ publicFolder: "tests/compiler/read/media/standard" });
      audio.post(await createSound(audio, name));
      console.log(Math.max(...(await audio.finish())[0]).toFixed(1));
    }`;
  const words = ["--input-type=module", "-e", script];
  expect(execFileSync(process.execPath, words, { encoding: "utf8" })).toBe("0.5\n".repeat(3));
});
