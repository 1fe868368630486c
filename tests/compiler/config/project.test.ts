import { realpathSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { loadProject } from "../../../compiler/config/project.ts";
import { compile, inspect } from "../../../compiler/index.ts";
import { saveFiles, writeTitle } from "../../support/bank-writer/index.ts";
import { inputOf } from "../../support/compiled.ts";
import { scratchFolder } from "../../support/package.ts";

const root = realpathSync(scratchFolder());
let count = 0;

function folderWith(config: string, others = {}) {
  return saveFiles({ "bankroll.config.ts": config, ...others } as never, join(root, `${count++}`));
}

test("titles take the shared keys, options win, and paths start from the config", async () => {
  const folder = folderWith(
    `import { platform } from "./shared.js";
     export default {
       platform, codec: "opus", pack: true, warnings: { WARN_A: "off" },
       titles: [
         { input: "a", out: "src/a", warnings: { WARN_B: "error" } },
         { input: ["b.zip"], out: "src/b", platform: "Mac", impulses: { Hall: "hall.wav" },
           plugins: { 1: { from: "./fx/crush.js", export: "crush" } } },
       ],
     } satisfies object;`,
    { "shared.ts": 'export const platform: string = "Web";' },
  );
  expect(await loadProject({ codec: "lossless" }, folder)).toMatchObject({
    pack: true,
    assetsDir: "audio",
    titles: [
      {
        inputs: [join(folder, "a")],
        out: join(folder, "src/a"),
        options: {
          platform: "Web",
          codec: "lossless",
          warnings: { WARN_A: "off", WARN_B: "error" },
        },
      },
      {
        options: {
          platform: "Mac",
          impulses: { Hall: join(folder, "hall.wav") },
          plugins: { 1: { from: "./../../fx/crush.js" } },
        },
      },
    ],
  });
});

test.each([
  ['{ input: "a", out: "b", langauges: [] }', /unknown key "langauges"\. The keys are .*languages/],
  ['{ titles: [{ input: "a", outt: "b" }] }', /unknown key "outt" in titles\[0\]/],
  ['{ input: "a", out: "b", codec: "mp3" }', /codec: .*"lossless"/],
  ['{ input: "a", out: "b", warnings: { ERR_X: "off" } }', /warnings\.ERR_X is not a code/],
  ['{ input: "a", out: "b", assetsDir: "../x" }', /assetsDir: Give a relative path/],
  ['{ input: "a" }', /needs the key "out"/],
  ['{ out: "b", titles: [{ input: "a" }, { input: "c" }] }', /its own "out"/],
  ["{ input: ", /cannot be loaded: .*config\.ts:1:/],
  ["missing", /cannot be loaded: missing is not defined/],
])("%s is refused with its cause", async (value, cause) => {
  const loading = loadProject({}, folderWith(`export default ${value}`));
  await expect(loading).rejects.toThrow(cause);
  await expect(loading).rejects.toThrow("bankroll.config.ts");
});

test("each warning takes its level, also under strict", async () => {
  const input = inputOf(writeTitle({ events: { empty: [] } }));
  const levelsAt = async (level) =>
    (await compile(input, { strict: true, warnings: { WARN_EMPTY_EVENT: level } })).diagnostics.map(
      ({ severity }) => severity,
    );
  expect([await levelsAt("off"), await levelsAt("info"), await levelsAt("warning")]).toEqual([
    [],
    ["info"],
    ["warning"],
  ]);
  await expect(compile(input, { warnings: { WARN_EMPTY_EVENT: "error" } })).rejects.toThrow(
    "has no actions",
  );
});

test("inspect takes a read function", async () => {
  const files = writeTitle({ events: { empty: [] } });
  const { events } = await inspect({ paths: Object.keys(files), read: (path) => files[path] });
  expect(events).toMatchObject([{ name: "empty", banks: ["Main"] }]);
});

test("a config and all that it imports are listed, and read afresh each time", async () => {
  const imported = (value) => ({
    "a.js": `export const a = "${value}";`,
    "b.mjs": `export { c as b } from "./c.js";`,
    "c.ts": `export const c: string = "${value}";`,
    "d.json": `{ "d": "${value}" }`,
  });
  const folder = folderWith(
    `import { basename } from "node:path";
     import { a } from "./a.js";
     import { b } from "./b.mjs";
     import json from "./d.json" with { type: "json" };
     enum Out { folder = "out" }
     export default { input: basename(import.meta.filename), out: Out.folder, lookup: await [a, b, json.d] };`,
    { "package.json": '{ "type": "module" }' },
  );
  for (const value of ["first", "second"]) {
    saveFiles(imported(value) as never, folder);
    const { titles, configFiles } = await loadProject({}, folder);
    expect(titles[0].options.lookup).toEqual([value, value, value]);
    const names = ["bankroll.config.ts", ...Object.keys(imported(value))];
    expect(configFiles).toEqual(names.map((name) => join(folder, name)));
  }
});
