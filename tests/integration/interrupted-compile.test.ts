import { spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { join, resolve } from "node:path";
import { beforeEach, describe, expect, test, vi } from "vitest";
import { writeOutput } from "../../compiler/emit/write-output.ts";
import { contentsOf } from "../support/folder-contents.ts";
import { scratchFolder, STARSHIP, succeed } from "../support/package.ts";

/** The change to the disk, counted from 0, at which trouble starts. */
const trouble = vi.hoisted(() => ({ at: Infinity, kind: "kill", changes: 0 }));

// After a kill nothing more reaches the disk. When it is full, files can still be removed.
vi.mock("node:fs/promises", async (original) => {
  const real = await original<typeof import("node:fs/promises")>();
  const faulty =
    (syscall: string) =>
    async (path: string, ...rest) => {
      const hasBegun = trouble.changes++ >= trouble.at;
      if (!hasBegun || (trouble.kind === "full" && syscall.startsWith("rm"))) {
        return real[syscall](path, ...rest);
      }
      if (syscall === "writeFile") await real.writeFile(path, rest[0].slice(0, 1));
      throw Object.assign(new Error("ENOSPC: no space left on device"), { syscall });
    };
  const names = ["mkdir", "rename", "rm", "rmdir", "writeFile"];
  return { ...real, ...Object.fromEntries(names.map((name) => [name, faulty(name)])) };
});

vi.mock("stubborn-fs", async () => {
  const { rename } = await import("node:fs/promises");
  return { default: { retry: { rename: () => rename } } };
});

const root = scratchFolder();
let folders = 0;
const fresh = () => join(root, `${folders++}`);

const filesOf = (files) => new Map<string, string>(Object.entries(files));
const OLD = filesOf({ "same.ts": "same", "a.ts": "old", "Case.ts": "old", "gone/b.ts": "old" });
const NEW = filesOf({ "same.ts": "same", "a.ts": "new", "case.ts": "new", "media/c.ogg": "new" });

beforeEach(() => void (trouble.at = Infinity));

describe.each(["kill", "full"])("after a %s at any moment", (kind) => {
  test.each([
    ["a first run, run again", undefined, NEW],
    ["a first run, run with other input", undefined, OLD],
    ["a later run, run again", OLD, NEW],
    ["a later run, run with the old input", OLD, OLD],
  ])("%s gives the clean result", async (_, before, after) => {
    async function prepared() {
      const folder = fresh();
      fs.mkdirSync(folder);
      if (before) await writeOutput(folder, before);
      fs.writeFileSync(join(folder, before ? "notes.txt" : ".gitkeep"), "mine");
      return folder;
    }
    const clean = await prepared();
    await writeOutput(clean, after);

    let at = 0;
    for (let failed = true; failed; at++) {
      const folder = await prepared();
      Object.assign(trouble, { at, kind, changes: 0 });
      failed = await writeOutput(folder, NEW).then(
        () => false,
        (error) => error.diagnostics[0].code === "ERR_OUTPUT_WRITE",
      );
      trouble.at = Infinity;
      await writeOutput(folder, after);
      expect(contentsOf(folder), `at change ${at}`).toEqual(contentsOf(clean));
    }
    expect(at).toBeGreaterThan(10);
  });
});

test("a compile that meets a file-size limit says so, and changes nothing", () => {
  const [input, out] = [contentsOf(STARSHIP), fresh()];
  succeed("compile", STARSHIP, "--out", out);
  fs.writeFileSync(join(out, "notes.txt"), "mine");
  const before = contentsOf(out);

  const main = resolve("dist/compiler/cli/main.js");
  const command = [
    process.execPath,
    main,
    "compile",
    STARSHIP,
    "--out",
    out,
    "--codec",
    "lossless",
  ];
  const limited = spawnSync("sh", ["-c", 'ulimit -f 4 && exec "$@"', "sh", ...command], {
    encoding: "utf8",
  });
  expect([limited.status, limited.stderr]).toEqual([1, expect.stringMatching(/ERR_OUTPUT_WRITE/)]);
  expect([contentsOf(out), contentsOf(STARSHIP)]).toEqual([before, input]);
});
