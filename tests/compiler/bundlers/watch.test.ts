import { renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { compile, compileWith } from "../../../compiler/compile.ts";
import { watchTitle } from "../../../compiler/bundlers/watch.ts";
import { readTitle } from "../../../compiler/read/index.ts";
import { Reuse } from "../../../compiler/reuse.ts";
import { saveFiles, writeTitle } from "../../support/bank-writer/index.ts";
import { inputOf } from "../../support/compiled.ts";
import { scratchFolder } from "../../support/package.ts";

const root = scratchFolder();
const sound = (level) => ({ samples: new Float32Array(480).fill(level) });

async function watching(name, files, options = {}) {
  const folder = saveFiles(files, join(root, name));
  const outcomes = [];
  const watcher = await watchTitle([folder], {
    ...options,
    onResult: (result, changes) => void outcomes.push({ result, changes }),
    onError: (errors) => void outcomes.push({ errors }),
  });
  onTestFinished(() => watcher.close());
  const after = async (change) => {
    const count = outcomes.length;
    change();
    await vi.waitUntil(() => outcomes.length > count, 60_000);
    await watcher.settled();
    return outcomes.at(-1);
  };
  return { folder, after };
}

test("it reports added and removed events, an error, and the recovery", async () => {
  const { folder, after } = await watching("events", writeTitle({ events: { old: sound(0.1) } }));
  const renamed = writeTitle({ events: { renamed: sound(0.1) } });
  expect((await after(() => saveFiles(renamed, folder))).changes).toEqual({
    added: ["renamed"],
    removed: ["old"],
    support: [],
  });
  const cut = renamed["Main.bnk"].subarray(0, 200);
  const { errors } = await after(() => writeFileSync(join(folder, "Main.bnk"), cut));
  expect(errors[0].message).toContain("Main.bnk");
  expect((await after(() => saveFiles(renamed, folder))).changes.added).toEqual([]);
});

test("it follows loose media, and a folder that is deleted and made again", async () => {
  const files = writeTitle({ events: { wind: { ...sound(0.1), storage: "streamed" } } });
  const { folder, after } = await watching("media", files);
  const wem = Object.keys(files).find((path) => path.endsWith(".wem"))!;
  expect((await after(() => rmSync(join(folder, wem)))).changes.support).toEqual([
    { name: "wind", from: "full", to: "none" },
  ]);
  expect((await after(() => rmSync(folder, { recursive: true }))).errors).toHaveLength(1);
  expect((await after(() => saveFiles(files, folder))).changes.support[0].to).toBe("full");
  expect((await after(() => rmSync(join(folder, wem)))).changes.support[0].to).toBe("none");
});

test("it goes on after folders above or inside the input are deleted, moved or replaced", async () => {
  const titleOf = (name) =>
    writeTitle({ events: { [name]: { ...sound(0.1), storage: "streamed" } } });
  const { folder, after } = await watching("above/Generated/Web", titleOf("first"));
  const remove = (path) => rmSync(join(folder, path), { recursive: true });
  const generates = async (name, before = () => {}) => {
    const { changes } = await after(() => (before(), saveFiles(titleOf(name), folder)));
    expect(changes.added).toEqual([name]);
  };
  expect((await after(() => remove("../.."))).errors).toHaveLength(1);
  await generates("later");
  await generates("at_once", () => remove(".."));
  await generates("moved", () => renameSync(join(root, "above"), join(root, "away")));
  await generates("inside", () => remove("Media"));
  const wem = Object.keys(titleOf("inside")).find((path) => path.endsWith(".wem"));
  expect((await after(() => remove(wem))).changes.support[0].to).toBe("none");
});

test("a recompile gives the bytes of a cold one, and converts only what changed", async () => {
  const titleOf = (level) => inputOf(writeTitle({ events: { a: sound(0.1), b: sound(level) } }));
  const reuse = new Reuse();
  await compileWith(reuse, titleOf(0.2), {});
  expect(new Map((await compileWith(reuse, titleOf(0.3), {})).files)).toEqual(
    (await compile(titleOf(0.3))).files,
  );

  const { title } = await readTitle(titleOf(0.4));
  const media = [...title.media.values()].flat();
  const spies = media.map(({ audio }) => vi.spyOn(audio, "convert"));
  reuse.applyTo(title);
  for (const { audio } of media) await audio.convert({ opus: {} });
  expect(spies.map((spy) => spy.mock.calls.length).sort()).toEqual([0, 1]);
});
