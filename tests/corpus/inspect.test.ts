import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { readTitle } from "../../compiler/read/index.ts";
import { decodeWav } from "../../runtime-kernel/codecs/wav.ts";
import { folderOf, runCommand } from "../support/inputs.ts";

const STORED = "../shared/corpus";
const corpus = process.env.BANKROLL_CORPUS ?? STORED;
const sets = readdirSync(corpus).filter((name) => existsSync(join(corpus, name, "banks")));
const expectedFile = (set) =>
  [corpus, STORED].map((root) => join(root, "expected", `${set}.json`)).find(existsSync);
const expectedOf = (set) => JSON.parse(readFileSync(expectedFile(set), "utf8"));
const inspect = async (set) =>
  JSON.parse((await runCommand("inspect", join(corpus, set, "banks"), "--json")).stdout);

/** The expected files name codecs as their decoder does. */
const CODECS = {
  "Custom Vorbis": "vorbis",
  Opus: "opus",
  "16-bit Little Endian PCM": "pcm16",
  "Platinum 4-bit ADPCM": "platinumAdpcm",
};

test.each(sets)("%s reads with no conflict, and every event can be shown", async (set) => {
  const { events, objects, diagnostics } = await inspect(set);
  expect(Object.keys(objects).length).toBeGreaterThan(0);
  expect(
    diagnostics.filter(({ code }) => /COPIES|METADATA|MISMATCH|TRUNCATED|MALFORMED/.test(code)),
  ).toEqual([]);
  // The set's own folder holds the Wwise project too, where there is one.
  const { stdout, stderr } = await runCommand(
    "inspect",
    join(corpus, set),
    ...events.map(({ name }) => name),
  );
  expect(stdout.match(/^event /gm) ?? []).toHaveLength(events.length);
  expect(stdout).not.toMatch(/undefined|NaN|\[object/);
  expect(stderr).not.toContain("METADATA");
});

describe.each(sets.filter(expectedFile))("%s", (set) => {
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
    // The expected files keep one spelling an ID, which for some events is that of an effect.
    const { plugins } = (await readTitle([join(corpus, set, "banks")])).title;
    const spelt = (id, name) => [`${id}`, plugins.has(Number(id)) ? name.toLowerCase() : name];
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
    await runCommand("extract", join(corpus, set, "banks"), "--out", out);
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
      const errors = probes.map((probe, index) =>
        Math.abs(channels[0][Math.floor((frames * (index + 1)) / 9)] - probe),
      );
      expect(Math.max(...errors), file).toBeLessThan(codec === "Opus" ? 1e-3 : 1e-4);
    }
  });
});
