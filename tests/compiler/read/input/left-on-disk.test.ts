import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { zipSync } from "fflate";
import { expect, test } from "vitest";
import { nameToId } from "../../../../compiler/model/names.ts";
import { readTitle } from "../../../../compiler/read/index.ts";
import { writeTitle } from "../../../support/bank-writer/index.ts";
import { folderOf, refusal, writePackage } from "../../../support/inputs.ts";
import { EFFECTS } from "../../../support/plugin-blocks.ts";

const titleOf = (level: number, frames = 48_000) =>
  writeTitle({
    events: {
      hum: { samples: new Float32Array(frames).fill(level), effects: [EFFECTS.delay.active] },
    },
  });
const packed = (files) =>
  writePackage(
    ["Init", "Main"].map((name) => ({ id: nameToId(name), bytes: files[`${name}.bnk`] })),
    [],
  );

async function read(path: string) {
  const { title } = await readTitle([path]);
  const [[{ audio }]] = title.media.values();
  return { audio, plugins: [...title.plugins.values()] };
}

test.each([
  ["a bank", "Main.bnk", (files) => files],
  ["a package", "All.pck", (files) => ({ "All.pck": packed(files) })],
])("the media of %s stays on disk, and is refused if it changes there", async (_, name, store) => {
  const folder = folderOf(store(titleOf(0.5)));
  const { audio, plugins } = await read(folder);
  expect(audio.origin).toMatchObject({ content: { file: join(folder, name) } });
  // A view of the bank would keep all of it in memory.
  expect(plugins.map(({ block }) => block.buffer.byteLength < 100)).toEqual([true]);
  expect((await audio.decode()).channels).toEqual([new Float32Array(48_000).fill(0.5)]);

  for (const changed of [titleOf(0.25), titleOf(0.5, 100)]) {
    writeFileSync(join(folder, name), store(changed)[name]);
    expect((await refusal(audio.decode())).message).toContain("changed while it was being read");
  }
});

test("a zip's media past 32 MB waits in a temporary file", async () => {
  const frames = 17e6;
  const folder = folderOf({ "banks.zip": zipSync(titleOf(0.5, frames), { level: 0 }) });
  const { audio } = await read(join(folder, "banks.zip"));
  expect(audio.origin).toMatchObject({ content: { file: { descriptor: expect.any(Number) } } });
  const [samples] = (await audio.decode()).channels;
  expect([samples.length, samples.indexOf(0), samples.at(-1)]).toEqual([frames, -1, 0.5]);
});
