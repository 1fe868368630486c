import { execFile, spawn } from "node:child_process";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import * as kernel from "bankroll";
import { beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { f32, saveFiles, writeTitle } from "../support/bank-writer/index.ts";
import { contentsOf } from "../support/folder-contents.ts";
import { installPackage } from "../support/installed.ts";
import { held } from "../support/mixing.ts";
import { scratchFolder } from "../support/package.ts";
import { EFFECTS } from "../support/plugin-blocks.ts";
import { typeErrors } from "../support/tsc.ts";

const game = scratchFolder();
/** No `bankroll` can be found from here. */
const site = scratchFolder();
const CLI = join(game, "node_modules/bankroll/dist/compiler/cli/main.js");
const options = { cwd: game, env: { ...process.env, BANKROLL_CACHE: "" } };
const bankroll = (...words: string[]) =>
  promisify(execFile)(process.execPath, [CLI, ...words], options);
const read = (...path: string[]) => readFileSync(join(...path), "utf8");
const effectsIn = (script: string) => [...new Set(script.match(/(?<=\.effects-)[a-z-]+/g))].sort();

const spec = {
  events: {
    Door_Open: { ...held(0.5, 0.05), effects: [EFFECTS.delay.active] },
    delete: { ...held(0.25, 0.05), effects: [EFFECTS.flanger.active] },
    custom: { ...held(0.125, 0.05), effects: [{ pluginType: 0xaa1233, block: f32(0.25) }] },
  },
  nodes: [{ name: "line", ...held(0.3, 0.05) }],
  states: { Mood: ["Calm", "Angry"] },
  dialogueEvents: { Greet: { groups: ["Mood"], paths: { Calm: "line" } } },
};
const sound = join(site, "sound");
const compileSound = (...flags: string[]) =>
  bankroll("compile", "banks", "--out", sound, "--format", "js", ...flags);

beforeAll(async () => {
  installPackage(game, []);
  saveFiles(writeTitle(spec), join(game, "banks"));
  await compileSound();
});

test("the module has the whole API and the namespaces, and only the title's effects", async () => {
  const script = `console.log(JSON.stringify(Object.keys(await import("${pathToFileURL(sound)}/index.js"))))`;
  const { stdout } = await promisify(execFile)(process.execPath, [
    "--input-type=module",
    "-e",
    script,
  ]);
  expect(JSON.parse(stdout)).toEqual(
    expect.arrayContaining([
      ...Object.keys(kernel),
      "createBridge",
      "findEvent",
      "Events",
      "Dialogues",
    ]),
  );
  for (const file of ["index.js", "global.js"]) {
    expect(effectsIn(read(sound, file))).toEqual(["delay", "flanger"]);
    expect(read(sound, file)).not.toContain(site);
  }
});

test("the declarations check a game that has no package", () => {
  saveFiles(
    {
      "module.ts": `import { createAudio, Dialogues, Events, speak, stop, setPan, type NamedAudio, type Playing } from "./sound/index.js";
        const audio: NamedAudio = await createAudio({ seed: 1 });
        const playing: Playing = audio.emitter().post("door_open");
        setPan(playing, 1);
        stop(audio, { event: Events.delete_ });
        audio.setState("Mood", "Calm");
        speak(audio, "Greet", { Mood: "Angry" });
        speak(audio, Dialogues.Greet, { Mood: "Angry" });
        // @ts-expect-error
        audio.post("door_opn");
        // @ts-expect-error
        audio.setState("Mood", "Door_Open");
        // @ts-expect-error
        speak(audio, "Greet", { Mood: "Sad" });`,
      "classic.ts": `Bankroll.createAudio().then((audio) => audio.load("Door_Open", Bankroll.Events.custom));
        // @ts-expect-error
        Bankroll.Events.nothing;`,
      "package.json": '{ "type": "module" }',
    } as never,
    site,
  );
  expect(typeErrors(site, ["module.ts", "classic.ts", "sound/global.d.ts"], "nodenext")).toEqual(
    [],
  );
});

test("a second compile changes nothing, and a folder changes format both ways", async () => {
  const before = contentsOf(sound);
  expect((await compileSound()).stdout).toContain("0 written, 0 removed");
  writeFileSync(join(sound, "mine.txt"), "kept");
  await bankroll("compile", "banks", "--out", sound);
  expect(readdirSync(sound).filter((name) => /\.(js|d\.ts)$/.test(name))).toEqual([]);
  expect(existsSync(join(sound, "names.ts"))).toBe(true);
  await expect(compileSound("--check")).rejects.toThrow("ERR_STALE_OUTPUT");
  await compileSound();
  expect(contentsOf(sound)).toEqual({ ...before, "mine.txt": "kept" });
});

test("pack: false writes each media file alone, and the script asks for those", async () => {
  const config = 'export default { input: "banks", out: "loose", format: "js", pack: false };';
  writeFileSync(join(game, "loose.config.ts"), config);
  await bankroll("compile", "--config", "loose.config.ts");
  const mediaIn = (folder) =>
    readdirSync(join(folder, "media")).filter((name) => !name.endsWith(".js"));
  expect(mediaIn(sound)).toEqual([expect.stringMatching(/\.bin$/)]);
  const files = mediaIn(join(game, "loose"));
  expect(files).toEqual(Array(4).fill(expect.stringMatching(/\.(ogg|flac|wav)$/)));
  for (const script of ["index.js", "global.js"]) {
    for (const file of files) expect(read(game, "loose", script)).toContain(`"${file}"`);
  }
});

test("a config's lookup narrows it, and --watch follows the banks and the game's own effect", async () => {
  const effect = (marker: string) => `import { defineEffect } from "bankroll";
    export const scale = defineEffect({ name: "${marker}" as string, read: () => ({}), create: () => ({ update() {}, process() {}, tail: () => 0 }) });`;
  saveFiles(
    {
      "scale.ts": effect("first-version"),
      "bankroll.config.ts": `export default { input: "banks", out: "narrow", format: "js", lookup: ["door_*", "custom"],
        plugins: { "0x00aa1233": { from: "./scale.js", export: "scale" } } };`,
    } as never,
    game,
  );
  const watcher = spawn(process.execPath, [CLI, "compile", "--watch"], {
    ...options,
    stdio: "ignore",
  });
  onTestFinished(() => void watcher.kill());
  const holds = (text: string) =>
    vi.waitFor(() => expect(read(game, "narrow/global.js")).toContain(text), {
      timeout: 150_000,
      interval: 200,
    });

  await holds("first-version");
  expect(effectsIn(read(game, "narrow/global.js"))).toEqual(["delay"]);
  writeFileSync(join(game, "scale.ts"), effect("second-version"));
  await holds("second-version");
  const events = { ...spec.events, Door_Shut: held(0.1, 0.05) };
  saveFiles(writeTitle({ ...spec, events }), join(game, "banks"));
  await holds("Door_Shut");
  expect(read(game, "narrow/global.js")).not.toMatch(/"delete"|Greet/);
});
