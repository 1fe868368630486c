import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { readTitle } from "../../compiler/read/index.ts";
import { readAudioFile } from "../../compiler/read/media/standard.ts";
import { decodeWav } from "../../runtime-kernel/codecs/wav.ts";
import { folderOf, runCommand } from "../support/inputs.ts";
import {
  allSets,
  banksOf,
  expectedOf,
  expectedSets,
  filesOf,
  folderOfSet,
  inputOf,
  optionsOf,
} from "./bank-sets.ts";

const flagsOf = (set) => Object.entries(optionsOf(set)).map(([key, value]) => `--${key}=${value}`);
const inspect = async (set) =>
  JSON.parse((await runCommand("inspect", inputOf(set), "--json", ...flagsOf(set))).stdout);

/** The expected files name codecs as their decoder does. */
const CODECS = {
  "Custom Vorbis": "vorbis",
  Opus: "opus",
  "16-bit Little Endian PCM": "pcm16",
  "Platinum 4-bit ADPCM": "platinumAdpcm",
};

test.each(allSets)("%s reads with no conflict, and every event can be shown", async (set) => {
  const { events, objects, diagnostics } = await inspect(set);
  expect(Object.keys(objects).length).toBeGreaterThan(0);
  expect(
    diagnostics.filter(({ code }) => /COPIES|METADATA|MISMATCH|TRUNCATED|MALFORMED/.test(code)),
  ).toEqual([]);
  // The set's own folder holds the Wwise project too, where there is one.
  const { stdout, stderr } = await runCommand(
    "inspect",
    filesOf(set, "authoring", ".wproj").length ? folderOfSet(set) : inputOf(set),
    ...events.map(({ name }) => name),
    ...flagsOf(set),
  );
  expect(stdout.match(/^event /gm) ?? []).toHaveLength(events.length);
  expect(stdout).not.toMatch(/undefined|NaN|\[object/);
  expect(stderr).not.toContain("METADATA");
});

describe.each(expectedSets)("%s", (set) => {
  test("inspect gives the expected counts, names and shapes", async () => {
    const expected = expectedOf(set);
    const { objects, events, media } = await inspect(set);
    const shapeOf = ({ codec, channels, sampleRate, frames, loop }) => ({
      codec: CODECS[codec] ?? codec,
      channels,
      sampleRate,
      frames,
      loop,
    });
    expect(objects).toEqual(expected.objects);
    // The expected files keep one spelling an ID, which may be that of another object.
    const { plugins, descriptions } = (await readTitle([banksOf(set)])).title;
    const folders = new Set([...descriptions.values()].flatMap(({ path }) => path?.split("\\")));
    const isShared = (id, name) => plugins.has(Number(id)) || folders.has(name.toLowerCase());
    const spelt = (id, name) => [`${id}`, isShared(id, name) ? name.toLowerCase() : name];
    expect(events.map(({ id, name }) => spelt(id, name))).toEqual(
      Object.entries(expected.events).map(([id, name]) => spelt(id, name)),
    );
    expect(media.map((each) => [`${each.id}`, shapeOf(each)])).toEqual(
      Object.entries<any>(expected.media).map(([id, each]) => [id, shapeOf(each)]),
    );
  });

  test("extract gives the expected frames and samples", async () => {
    const expected = expectedOf(set).media;
    const out = folderOf();
    await runCommand("extract", banksOf(set), "--out", out);
    const files = readdirSync(out, { recursive: true, encoding: "utf8" }).filter((path) =>
      path.endsWith(".wav"),
    );
    expect(files).toHaveLength(Object.keys(expected).length);
    for (const file of files) {
      const { codec, frames, probes, ...shape } = expected[/(\d+)\.wav$/.exec(file)[1]];
      const { sampleRate, channels } = decodeWav(readFileSync(join(out, file)));
      expect([sampleRate, channels.length, channels[0].length]).toEqual([
        shape.sampleRate,
        shape.channels,
        frames,
      ]);
      const { loop } = (await readAudioFile(readFileSync(join(out, file)), file)).shape;
      expect(loop && [loop.start, loop.end], file).toEqual(shape.loop);
      const errors = probes.map((probe, index) =>
        Math.abs(channels[0][Math.floor((frames * (index + 1)) / 9)] - probe),
      );
      expect(Math.max(...errors), file).toBeLessThan(codec === "Opus" ? 1e-3 : 1e-4);
    }
  });
});
