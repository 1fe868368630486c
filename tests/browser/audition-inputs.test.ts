import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { level } from "../runtime-kernel/units/limits/voices.ts";
import { startAudition } from "../support/audition.ts";
import { AWKWARD_EVENTS, awkwardTitle } from "../support/awkward-title.ts";
import { saveFiles, writeTitle } from "../support/bank-writer/index.ts";
import { launchChromium } from "../support/chromium.ts";
import { installPackage } from "../support/installed.ts";
import { gameFolder, scratchFolder } from "../support/package.ts";
import { IN_3D } from "../support/positioned.ts";
import { openAudition, soon } from "./audition-page.ts";

const folder = scratchFolder();
const game = gameFolder();
const browser = await launchChromium();
afterAll(() => browser.close());

const banks = (name: string, spec: object) => saveFiles(writeTitle(spec), join(folder, name));

const open = async (input: string, main?: string) =>
  openAudition(browser, await startAudition([input], main));

test("it follows the banks, keeping the selection and the controls", async () => {
  const points = [
    [0, 0],
    [1, -6],
  ];
  const title = (volume: number, others = {}) => ({
    parameters: { damping: 0 },
    switches: { size: ["small", "large"] },
    buses: [{ name: "sfx" }],
    events: {
      alarm: level(0.1),
      ...others,
      hum: {
        kind: "switch",
        group: "size",
        outputBus: "sfx",
        volume,
        rtpcs: [{ property: "volume", parameter: "damping", points }],
        cases: { large: { ...level(0.1), loops: 0 } },
      },
    },
  });
  const input = banks("changing", title(0));
  const { page, listed, chosen, control, choose, meter, log } = await open(input);
  const play = () => control("Play hum").click();
  await play();
  await soon(log).toContainEqual(expect.stringContaining("has no child for size=(not set)"));
  await choose("size", "large");
  await control("damping value").fill("1");
  await play();
  await soon(() => meter("sfx")).toBe(-26);

  banks("changing", title(-10, { bell: level(0.2) }));
  await soon(listed).toEqual(["alarm", "bell", "hum"]);
  await page.getByRole("status").getByText("have been loaded again").waitFor();
  expect(await chosen()).toBe("hum");
  expect(await control("damping value").inputValue()).toBe("1");
  await play();
  await soon(() => meter("sfx")).toBe(-36);

  writeFileSync(join(input, "Main.bnk"), "half a bank");
  const alerts = () => page.getByRole("alert").allTextContents();
  await soon(alerts).toEqual([expect.stringMatching(/last good version.*Main\.bnk/)]);
  expect(await meter("sfx")).toBe(-36);
  banks("changing", title(0));
  await soon(listed).toEqual(["alarm", "hum"]);
  expect(await alerts()).toEqual([]);
});

test("sends, ducking, occlusion, the cone and the language all reach the engine", async () => {
  const points = [
    [0, 0],
    [100, 0],
  ];
  const input = banks("mixing", {
    buses: [
      { name: "world" },
      { name: "talk", ducks: [{ bus: "world", volume: -7, property: "busVolume" }] },
      { name: "hall", kind: "auxBus" },
    ],
    attenuations: {
      horn: { curves: { dryVolume: { points } }, cone: { inner: 60, outer: 120, volume: -9 } },
    },
    events: {
      wind: {
        ...level(0.1),
        loops: 0,
        outputBus: "world",
        usesGameSends: true,
        positioning: { ...IN_3D, spatialisation: "none", attenuation: "horn" },
      },
      line: {
        outputBus: "talk",
        loops: 0,
        localised: { English: level(0.01), French: level(0.1) },
      },
    },
  });
  const { page, play, control, choose, meter, parts } = await open(input);
  await play("wind");
  await soon(() => meter("world")).toBe(-20);
  await control("hall value").fill("50");
  await soon(() => meter("hall")).toBe(-26);
  await control("Distance value").fill("10");
  await control("Turn value").fill("180");
  await soon(parts).toEqual({ "distance, cone and obstacles": -9 });
  await control("Reset Turn").click();
  await soon(() => meter("world")).toBe(-20);
  await control("Occlusion value").fill("20");
  await soon(() => meter("world")).toBeLessThan(-21);
  await control("Reset Occlusion").click();

  await play("line");
  await soon(() => meter("talk")).toBe(-40);
  await soon(() => page.locator(".bus .badge").allTextContents()).toEqual(["ducked −7.0 dB"]);
  await control("Stop line").click();
  await choose("Language", "French");
  await play("line");
  await soon(() => meter("talk")).toBe(-20);
});

test("names are shown as text", async () => {
  const marked = (name: string) => `<img src=x onerror=alert(1)><u>${name}</u>`;
  const [event, bus, group, value, parameter] = ["event", "bus", "group", "value", "parameter"].map(
    marked,
  );
  const points = [
    [0, -3],
    [1, 0],
  ];
  const input = banks("<u>&amp;", {
    ...awkwardTitle,
    parameters: { [parameter]: 0 },
    switches: { [group]: [value] },
    buses: [{ name: bus }],
    events: {
      ...awkwardTitle.events,
      [event]: {
        kind: "switch",
        group,
        outputBus: bus,
        rtpcs: [{ property: "volume", parameter, points }],
        cases: { [value]: { ...level(0.1), loops: 0, file: "<u>.wav" } },
      },
    },
  });
  const { page, listed, chosen, control, choose, log, meter } = await open(input);
  expect((await listed()).sort()).toEqual([...AWKWARD_EVENTS, event].sort());
  for (const name of AWKWARD_EVENTS) await control(`Play ${name}`).click();
  await soon(async () => (await log()).filter((line) => line === "ended: finished")).toHaveLength(
    AWKWARD_EVENTS.length,
  );
  await control(`Play ${event}`).click();
  await choose(group, value);
  await control(`Play ${event}`).click();
  await soon(log).toContainEqual(expect.stringContaining(`chose <u>.wav for ${group}=${value}`));
  await soon(() => meter(bus)).toBe(-23);
  expect(await chosen()).toBe(event);
  expect(await page.title()).toContain("<u>&amp;");
  expect(await page.locator("img, u").count()).toBe(0);
});

test("a config file's title plays its dialogue through the game's own plug-in", async () => {
  const spec = {
    effects: { foreign: { pluginType: 0x00aa1233, block: new Uint8Array(4) } },
    buses: [{ name: "talk", effects: ["foreign"] }],
    nodes: [{ name: "hello", ...level(0.1), loops: 0, outputBus: "talk" }],
    switches: { who: ["hero", "guard"] },
    dialogueEvents: { greet: { groups: ["who"], paths: { hero: "hello" } } },
  };
  saveFiles(writeTitle(spec), join(game, "banks"));
  writeFileSync(
    join(game, "tenth.js"),
    `import { defineEffect } from "bankroll";
     export const tenth = defineEffect({
       name: "tenth",
       read: () => ({}),
       create: () => ({
         process(channels, frames) {
           for (const samples of channels) for (let at = 0; at < frames; at++) samples[at] /= 10;
         },
         tail: () => 0,
       }),
     });`,
  );
  const plugins = { 0x00aa1233: { from: "./tenth.js", export: "tenth" } };
  const config = join(game, "bankroll.config.ts");
  writeFileSync(
    config,
    `export default ${JSON.stringify({ input: "banks", out: "sound", plugins })};`,
  );

  const url = await startAudition(["--config", config]);
  const { play, choose, log, meter } = await openAudition(browser, url);
  await choose("who", "guard");
  await play("greet");
  await soon(log).toContain("no line for who=guard");
  await choose("who", "hero");
  await play("greet");
  await soon(() => meter("talk")).toBe(-40);
});

test("an installed package serves a JSON library", async () => {
  installPackage(join(folder, "installed"), []);
  const home = join(folder, "installed/node_modules/bankroll");
  const { play, choose, log, meter, search } = await open(
    join(home, "templates/library/library.json"),
    join(home, "dist/compiler/cli/main.js"),
  );
  await play("music_start");
  await soon(() => meter("music")).toBeGreaterThan(-40);
  await search.fill("footstep");
  await choose("surface", "stone");
  await play("footstep");
  await soon(log).toContain("by_surface chose stone for surface=stone");
});

test("of 10,000 events only those in view are drawn, and any can be found and played", async () => {
  const library = join(folder, "large");
  cpSync("templates/library/sounds", library, { recursive: true });
  const events = Array.from({ length: 10_000 }, (_, at) => [
    `event_${at}`,
    { kind: "oneshot", play: ["knock"] },
  ]);
  const nodes = { knock: { type: "sound", mediaId: "wood" } };
  writeFileSync(
    join(library, "library.json"),
    JSON.stringify({
      media: { wood: "wood.wav" },
      sfx: { events: Object.fromEntries(events), nodes },
    }),
  );
  const { page, search, listed, chosen, play, log } = await open(join(library, "library.json"));
  expect((await listed()).length).toBeLessThan(100);
  await page.getByRole("grid").press("End");
  await soon(chosen).toBe("event_9999");
  expect(await listed()).toContain("event_9999");
  await search.fill("_765");
  await soon(listed).toHaveLength(11);
  await play("event_7654");
  await soon(log).toContain("knock started");
});
