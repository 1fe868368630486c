// What the fuzzer, and work units saved in other ways, have found.
import { zipSync } from "fflate";
import { expect, test } from "vitest";
import { readTitle } from "../../../../compiler/read/index.ts";
import { PROJECT } from "../../../soak/project.ts";
import { editText, readMemory } from "../../../support/inputs.ts";
import { shortId } from "../../../support/wwise-project.ts";

const [WORK, SHARED, SONGS] = ["Containers/Work", "Shared/Shared", "Containers/Songs"].map(
  (path) => `${path}.wwu`,
);
const edited = (path: string, from: string | RegExp, to: string) =>
  readMemory(
    editText(PROJECT, path, (text) => text.replace(from, to)),
    { platform: "Mac" },
  );
const withValue = (path: string, name: string, value: number) =>
  edited(path, new RegExp(`(?<="${name}" Value=")[^"]*`), `${value}`);

test.each([
  ["in memory", () => readMemory(PROJECT, { platform: "Mac" })],
  ["in a zip", () => readTitle([{ path: "a.zip", bytes: zipSync(PROJECT) }], { platform: "Mac" })],
])("a project %s is read whole, its MIDI too", async (_, read) => {
  const { title, diagnostics } = await read();
  expect(diagnostics).toEqual([]);
  expect([...title.midi.values()].map(({ notes }) => notes.length)).toEqual([2]);
});

test.each([
  [SHARED, "IRStretch", 0],
  [SHARED, "IRLevel", 2e6],
  [SHARED, "LRMix", 255],
  [SHARED, "LfoDepth", 1e300],
  [SONGS, "Tempo", 0],
  [SONGS, "TimeSignatureLower", -1],
])("%s: %s of %d is refused by name", async (path, name, value) => {
  await expect(withValue(path, name, value)).rejects.toThrow(
    new RegExp(`^${path}: \\w+ "\\w+" has ".*" as its ${name}`),
  );
});

test("a conversion to a rate that holds no sound is refused", async () => {
  const reading = edited(SHARED, '"SampleRate" Value="4000"', '"MaxSampleRate" Value="-1"');
  await expect(reading).rejects.toThrow('Conversion "Small" has "-1" as its MaxSampleRate');
});

test.each([
  [-1, 25],
  [3e38, 1600],
])("a rendered stretch of %d lasts as the effect plays it, at %d", async (given, played) => {
  const lengths = async (percent: number) => {
    const { title } = await withValue(SHARED, "TimeStretch", percent);
    return [...title.media.values()].flat().map(({ audio }) => audio.shape.frames);
  };
  expect(await lengths(given)).toEqual(await lengths(played));
  expect(await lengths(given)).not.toEqual(await lengths(100));
});

test("a sound that its rendered effects would make endless is refused", async () => {
  const slot = /<EffectSlot Name="rendered Slower slot"[^]*?<\/EffectSlot>/;
  await expect(edited(WORK, slot, "$&".repeat(100))).rejects.toThrow(
    /Work.wwu: Sound "rendered" has \d+ samples with its rendered effects/,
  );
});

test("a source in a language that the project lacks is named", async () => {
  const { diagnostics } = await edited(WORK, ">SFX<", ">Klingon<");
  expect(diagnostics).toMatchObject([
    { message: expect.stringContaining('Sound "edited" has its source in "Klingon"') },
  ]);
});

test.each(["0", "none", `${shortId("left")}`])(
  "a sound whose ShortID is %s is still itself",
  async (id) => {
    const { title } = await edited(WORK, `ShortID="${shortId("right")}"`, `ShortID="${id}"`);
    const { playlist } = title.nodes.get(shortId("steps")) as any;
    expect(playlist.map(({ node }) => node)).toEqual([shortId("left"), expect.any(Number)]);
    expect([0, shortId("left")]).not.toContain(playlist[1].node);
    expect(title.nodes.get(playlist[1].node).kind).toBe("sound");
  },
);
