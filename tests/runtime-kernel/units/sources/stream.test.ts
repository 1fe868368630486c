import { at, memoryUsed, seek } from "bankroll";
import { beforeAll, describe, expect, test } from "vitest";
import { prepare } from "../../../../runtime-kernel/units/sources/readiness.ts";
import { compiled } from "../../../support/compiled.ts";
import { RATE, samplesOf } from "../../../support/rig.ts";
import { largestDifference } from "../../../support/wav-file.ts";

const FRAMES = 11 * RATE;
/** Every 16-bit value in turn, so that a frame out of place shows. */
const left = samplesOf(FRAMES, (frame) => (((frame * 31) % 65_521) - 32_760) / 32_768);
const right = left.toReversed();
const markers = [{ frame: 200_000, label: "drop" }];
const long = { samples: [left, right], file: "long.wav", markers };
const loopPoints = { start: 100_000, end: 400_001 };

const spec = {
  events: {
    once: { name: "once_sound", ...long },
    looped: { name: "looped_sound", ...long, file: "loop.wav", loopPoints, loops: 3 },
    high: { name: "high_sound", ...long, file: "loop.wav", loopPoints, loops: 4, pitch: 2350 },
    low: { name: "low_sound", ...long, pitch: -130 },
    short: { name: "short_sound", samples: left.subarray(0, 9 * RATE) },
  },
};

let title, whole;
beforeAll(async () => {
  title = await compiled(spec);
  whole = await compiled(spec, { convert: (audio) => audio.convert({}) });
});

const sourceOf = (name) => title.Events[name].actions[0].node.source;
const bytesOf = (file) => title.program.mediaFiles.get(file);

test("only long media is streamed, with its markers", () => {
  expect(sourceOf("once")).toMatchObject({ kind: "streamed", markers: [[200_000, "drop"]] });
  expect(title.reportOf("short").units).not.toContain("streamed");
  expect(whole.code).not.toContain("streamed(");
});

test("a stream gives its media's samples, and then holds nothing", async () => {
  const audio = title.start();
  const { ended } = audio.post(title.Events.once);
  const output = await audio.step(11.1);
  expect(
    largestDifference(
      output.map((side) => side.subarray(0, FRAMES)),
      [left, right],
    ),
  ).toBe(0);
  expect([await ended, await memoryUsed(audio), audio.diagnostics]).toEqual(["finished", 0, []]);
});

describe.each([false, true])("with flush %s", (flush) => {
  async function render(from, name, seconds, during?) {
    const audio = from.start();
    const playing = audio.post(from.Events[name]);
    if (flush) await audio.flush();
    await audio.step(0.512);
    during?.(playing, audio);
    const output = await audio.step(seconds);
    expect(audio.diagnostics).toEqual([]);
    return output;
  }
  const difference = async (...script: [string, number, unknown?]) =>
    largestDifference(await render(title, ...script), await render(whole, ...script));

  test.each([
    ["looped", 24],
    ["high", 9],
    ["low", 12],
  ])("%s equals the whole-file render", async (name, seconds) => {
    expect(await difference(name, seconds)).toBe(0);
  });

  test("a seek equals the whole-file render", async () => {
    // Only after a flush can a seek in the middle of a block find its chunk there.
    const jump = (playing, audio) =>
      flush ? at(audio, 1.0001, () => seek(playing, 7.3)) : seek(playing, 7.3);
    expect(await difference("looped", 5, jump)).toBe(0);
  });
});

test("a chunk that fails gives silence, is tried again, and the stream keeps its place", async () => {
  const { file, frames } = sourceOf("once").chunks[2];
  let broken = true;
  const audio = title.start({
    media: (name) => (broken && name === file ? Promise.reject("gone") : bytesOf(name)),
  });
  audio.post(title.Events.once);
  const [during] = await audio.step(4);
  broken = false;
  const [after] = await audio.step(3);
  expect(during.subarray(2 * frames + 2).every((sample) => !sample)).toBe(true);
  expect(after.subarray(1.3 * RATE)).toEqual(left.subarray(5.3 * RATE, 7 * RATE));
  expect(new Set(audio.diagnostics.map(({ code }) => code))).toEqual(
    new Set(["ERR_MEDIA_LOAD", "WARN_STREAM_LATE"]),
  );
});

test("a stream whose first chunk never comes fails", async () => {
  const audio = title.start({ media: () => Promise.reject("gone") });
  const { ended } = audio.post(title.Events.once);
  await audio.step(2);
  expect(await ended).toBe("failed");
});

test("load holds the first chunk alone, also after playing", async () => {
  const audio = title.start();
  const firstBytes = sourceOf("once").chunks[0].frames * 8;
  await audio.load(title.Events.once);
  expect(await memoryUsed(audio)).toBe(firstBytes);
  audio.post(title.Events.once);
  await audio.step(11.1);
  expect(await memoryUsed(audio)).toBe(firstBytes);
});

test.each(["once", "short"])("prepare brings what a start in %s needs", async (name) => {
  const audio = title.start();
  audio.post(title.Events[name]);
  await audio.step(0);
  const { engine } = audio;
  const { source } = engine.voices[0].node;
  engine.voices[0].stop();
  engine.media.decoded.clear();
  audio.session.media.held.clear();
  expect(prepare(engine, source, 6 * RATE)).toBe(false);
  await audio.step(0.1);
  expect([prepare(engine, source, 6 * RATE), engine.media.decoded.size]).toEqual([true, 1]);
});
