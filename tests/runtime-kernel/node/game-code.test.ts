import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import * as browser from "bankroll";
import * as headless from "bankroll/node";
import { media, play, sound } from "bankroll/v2";
import { expect, test } from "vitest";
import { scratchFolder } from "../../support/package.ts";
import { eventOf, master, playing, RATE, rig, runs, steady } from "../../support/rig.ts";

const { at, createAudio, encodeFloatWav, interceptAudio } = headless;
const publicFolder = scratchFolder();

test("the log says what played, and when to the frame", async () => {
  const audio = rig();
  const [short, loop] = [steady(1, 1000), steady(1, 500, { loops: 0 })];
  const looping = audio.post(eventOf(play({ node: loop }), play({ node: short, delay: 0.0105 })));
  await audio.flush();
  await audio.step(0.1);
  expect(audio.log).toEqual([
    { event: "test", sound: loop.id, media: loop.source.file, startTime: 0 },
    {
      event: "test",
      sound: short.id,
      media: short.source.file,
      startTime: 0.0105,
      endTime: 1504 / RATE,
    },
  ]);
  at(audio, 0.2, () => looping.stop(0.3));
  await audio.finish();
  expect([audio.log[0].endTime, audio.diagnostics]).toEqual([0.5, []]);
});

test("code that calls createAudio runs, with its own mediaUrl, clock and state", async () => {
  const samples = new Float32Array(480).fill(0.5);
  mkdirSync(join(publicFolder, "audio"));
  const bytes = encodeFloatWav({ sampleRate: RATE, channels: [samples, samples] });
  writeFileSync(join(publicFolder, "audio/hit.wav"), bytes);
  const source = media({ file: "hit.wav", sampleRate: RATE, channels: 2, frames: 480 });
  const states = [];

  const engines = interceptAudio({ publicFolder });
  const game = await createAudio({ mediaUrl: "/audio" });
  const hit = playing(sound({ id: 2, bus: master, source }));
  headless.watchState(game, (state) => states.push(state));
  await headless.loadHrtf(game);
  await game.load(hit);
  at(game, game.context.currentTime + 0.01, () => game.post(hit));

  const [audio] = engines;
  await headless.suspendAudio(game);
  expect([runs((await audio.step(0.1))[0]), audio.currentTime]).toEqual([[[0, 4800]], 0]);
  await headless.resumeAudio(game);
  expect(runs((await audio.step(0.03))[0])).toEqual([
    [0, 480],
    [0.5, 480],
    [0, 480],
  ]);
  await game.dispose();
  expect(states).toEqual(["running", "suspended", "running", "closed"]);
});

test("bankroll/node has every export of bankroll", () => {
  expect(Object.keys(headless)).toEqual(expect.arrayContaining(Object.keys(browser)));
});

test("an impossible step or rate is refused", async () => {
  await expect(rig().step(NaN)).rejects.toThrow(/seconds .* not NaN/);
  expect(() => rig({ sampleRate: 0 })).toThrow(/sampleRate/);
});
