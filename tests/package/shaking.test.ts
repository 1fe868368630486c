import { readFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "vite";
import { beforeAll, describe, expect, test } from "vitest";
import { awkwardTitle } from "../support/awkward-title.ts";
import { saveFiles, writeTitle } from "../support/bank-writer/index.ts";
import {
  bundlers,
  gameFolder,
  oneEventGame,
  STARSHIP,
  succeed,
  writeEntry,
} from "../support/package.ts";

const folder = gameFolder();
const EQ_UNIT = "effects-parametric-eq";
let events;

beforeAll(() => {
  succeed("compile", STARSHIP, "--out", join(folder, "title"));
  events = JSON.parse(readFileSync(join(folder, "title/report.json"), "utf8")).events;
});

describe.each(Object.entries(bundlers))("%s", (_, bundle) => {
  const eventsIn = (code) => events.map(({ name }) => name).filter((name) => code.includes(name));

  test("an event with no EQ ships no EQ, and nothing of another event", async () => {
    const code = await bundle(oneEventGame(folder, "ui_click"));
    expect(code).not.toContain(EQ_UNIT);
    expect(code).not.toMatch(/containers-|music-/);
    expect(eventsIn(code)).toEqual(["ui_click"]);
    expect(code.match(/[0-9a-f]{16}\.(flac|wav|ogg)/g)).toHaveLength(1);
  });

  test("an event with EQ ships that effect and no other", async () => {
    const code = await bundle(oneEventGame(folder, "radio_chatter"));
    expect([...new Set(code.match(/effects-[a-z-]+/g))]).toEqual([EQ_UNIT]);
    expect(eventsIn(code)).toEqual(["radio_chatter"]);
  });
});

test.each(["rollup", "vite"])("%s also shakes the Events of index.ts", async (bundler) => {
  const entry = writeEntry(
    folder,
    "indexed",
    'import { Events } from "./title/index.js"; export default Events.ui_click;',
  );
  expect(await bundlers[bundler](entry)).not.toContain("radio_chatter");
});

test("a bank that only a lazy level names stays out of Vite's first chunk", async () => {
  const naming = (bank) => `import { Banks } from "./title/index.js"; console.log(Banks.${bank});`;
  writeEntry(folder, "level", naming("Music"));
  const source = `${naming("Ship")} import("./level.js");
    import("./title/banks/Interface.js").then(({ Bank }) => console.log(Bank));`;
  const { output } = await build({
    root: folder,
    configFile: false,
    logLevel: "silent",
    build: { write: false, rollupOptions: { input: writeEntry(folder, "levels", source) } },
  });
  const chunks = new Map(output.map((chunk) => [chunk.fileName, chunk]));
  const first = new Set([output[0].fileName]);
  for (const name of first) for (const next of chunks.get(name).imports) first.add(next);
  const comesFirst = (event) => first.has(output.find(({ code }) => code.includes(event)).fileName);
  expect(["weapon_fire", "music_start", "ui_click"].map(comesFirst)).toEqual([true, false, false]);
});

test.each(["esbuild", "rollup"] as const)(
  "with %s, a finder of names.ts ships none of the calls that take names",
  async (bundler) => {
    const entry = writeEntry(folder, "finder", 'export { findState } from "./title/names.js";');
    expect(await bundlers[bundler](entry)).not.toMatch(
      /The nearest|ERR_CODE_LOAD|AudioWorklet|weapon_fire/,
    );
  },
);

test.each(["bankroll", "bankroll/v2", "bankroll/internal"])(
  "importing %s does nothing, whatever its package.json claims",
  async (name) => {
    const entry = writeEntry(folder, "bare", `import "${name}";`);
    expect(await bundlers.esbuild(entry, { ignoreAnnotations: true })).toBe("");
  },
);

test("paths and notes never reach a bundle, even with a tag that bundlers keep", async () => {
  saveFiles(writeTitle(awkwardTitle), join(folder, "awkward-banks"));
  succeed("compile", join(folder, "awkward-banks"), "--out", join(folder, "awkward"));
  const entry = writeEntry(folder, "noted", 'export { play } from "./awkward/events.js";');
  expect(await bundlers.esbuild(entry)).not.toMatch(/license|Default Work Unit|\.wav/);
});
