import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, onTestFinished, test, vi } from "vitest";
import { writeOutput } from "../../../compiler/emit/write-output.ts";
import { folderOf } from "../../support/inputs.ts";

/** Windows' answers to the next renames. */
const refusals = await vi.hoisted(async () => {
  const { default: fs } = await import("node:fs");
  const [codes, { rename }] = [[] as string[], fs];
  fs.rename = ((from, to, done) =>
    codes.length
      ? done(Object.assign(new Error("refused"), { code: codes.pop(), syscall: "rename" }))
      : rename(from, to, done)) as never;
  return codes;
});

const filesOf = (text: string) =>
  new Map(["a.ts", "b.ts", `media/${text}.ogg`].map((path) => [path, text]));

function expectWhole(folder: string) {
  const text = readFileSync(join(folder, "a.ts"), "utf8");
  expect(readFileSync(join(folder, "b.ts"), "utf8")).toBe(text);
  expect(readdirSync(folder).sort()).toEqual([".bankroll.json", "a.ts", "b.ts", "media"]);
  expect(readdirSync(join(folder, "media"))).toEqual([`${text}.ogg`]);
}

function otherProcess(module: string, script: string) {
  const url = pathToFileURL(resolve("compiler/emit", module));
  const words = ["--import", "tsx", "--input-type=module", "-e"];
  const child = spawn(process.execPath, [...words, `import * as m from "${url}"; ${script}`]);
  onTestFinished(() => void child.kill());
  return child;
}

test("writers in this process and another take turns", async () => {
  const folder = join(folderOf(), "out");
  const child = otherProcess(
    "write-output.ts",
    `const filesOf = ${filesOf};
     for (let turn = 0; turn < 30; turn++) {
       await m.writeOutput(${JSON.stringify(folder)}, filesOf("other" + turn));
       console.log(turn);
     }`,
  );
  await once(child.stdout, "data");
  for (let turn = 0; child.exitCode === null; turn++)
    await Promise.all(["x", "y"].map((name) => writeOutput(folder, filesOf(name + turn))));
  expect(child.exitCode).toBe(0);
  expectWhole(folder);
});

test("a killed writer's lock holds nobody up", async () => {
  const folder = folderOf();
  const child = otherProcess(
    "disk.ts",
    `await m.whileLocked(${JSON.stringify(folder)}, () => new Promise(() => setInterval(console.log, 10)));`,
  );
  await once(child.stdout, "data");
  child.kill("SIGKILL");
  await once(child, "exit");
  await writeOutput(folder, filesOf("mine"));
  expectWhole(folder);
});

test("a rename that Windows refuses is tried again", async () => {
  const folder = folderOf();
  refusals.push("EPERM", "EBUSY", "EACCES");
  await writeOutput(folder, filesOf("mine"));
  expect(refusals).toEqual([]);
  expectWhole(folder);
});
