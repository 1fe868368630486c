import { execFile } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { promisify } from "node:util";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { saveFiles, writeTitle } from "../support/bank-writer/index.ts";
import { BROWSERS, useBrowser } from "../support/browsers.ts";
import { scratchFolder, STARSHIP, succeed } from "../support/package.ts";
import { serve, type Site } from "../support/serve.ts";
import { METER, steady } from "./bundled-games.ts";

const folder = scratchFolder();
const STRICT = { "content-security-policy": "default-src 'self'" };
const points: [number, number][] = [
  [0, -6.0206],
  [1, 0],
];
const silence = new Float32Array(192_000);
const title = writeTitle({
  parameters: { Throttle: 1 },
  states: { Alert: ["Red"] },
  triggers: ["Win"],
  events: {
    engine: {
      kind: "switch",
      group: "Size",
      rtpcs: [{ parameter: "Throttle", property: "volume", points }],
      cases: { Small: steady(0.125, { loops: 0 }), Large: steady(0.5, { loops: 0 }) },
    },
    line: steady(0.0625, { markers: [{ frame: 2400, label: "héllo" }] }),
    music: {
      kind: "musicSegment",
      children: [{ kind: "musicTrack", clips: [{ samples: silence }] }],
    },
  },
  banks: { Main: {} },
});

const banks = saveFiles(title, join(folder, "banks"));
const compile = (input: string, out: string, ...flags: string[]) =>
  succeed("compile", input, "--out", join(folder, out), "--format", "js", ...flags);

let site: Site;
beforeAll(async () => {
  compile(banks, "sound", "--codec", "lossless");
  site = await serve(folder);
});
afterAll(() => site?.close());

const script = (path: string) => `await new Promise((onload, onerror) =>
  document.head.append(Object.assign(document.createElement("script"), { src: "${path}", onload, onerror })));`;

const OPENERS = {
  "index.js": (from: string) => `const Bankroll = await import("${from}/index.js");`,
  "global.js": (from: string) => script(`${from}/global.js`),
};

const RENDER = `
  const context = new OfflineAudioContext(2, 2400, 48000);
  const audio = await Bankroll.createAudio({ context });
  const ship = audio.emitter();
  ship.setSwitch("size", "small");
  ship.post("ENGINE");
  ship.setSwitch(Bankroll.Switches.Size.Large);
  Bankroll.setParameter(ship.post(Bankroll.Events.engine), "Throttle", 0);
  await audio.flush();
  return +(await context.startRendering()).getChannelData(0)[2000].toFixed(3);`;

describe.each(BROWSERS)("%s", (name) => {
  const run = useBrowser(name);

  test.each(Object.keys(OPENERS))(
    "%s plays by name, with media from beside itself",
    async (file) => {
      expect(await run(site, OPENERS[file]("/sound") + RENDER)).toBe(0.375);
    },
  );
});

describe("in Chromium", () => {
  const run = useBrowser("chromium");

  test("--worklet-files plays under a strict policy", async () => {
    compile(banks, "strict", "--codec", "lossless", "--worklet-files");
    const strict = await serve(folder, STRICT);
    const level = await run(strict, OPENERS["global.js"]("/strict") + RENDER).finally(strict.close);
    expect(level).toBe(0.375);
  });

  describe("the demo title", () => {
    beforeAll(() => void compile(STARSHIP, "deep/starship"));

    test.each(["weapon_fire", "radio_chatter", "music_start"])(
      "%s sounds after at most five requests",
      async (event) => {
        const requests = await run(
          site,
          `${METER} ${OPENERS["global.js"]("/deep/starship")}
        (await Bankroll.createAudio()).post("${event}");
        await until(() => peak() > 0);
        return performance.getEntriesByType("resource").map(({ name }) => name);`,
        );
        expect(requests.filter((url) => url.includes("/deep/")).length).toBeLessThanOrEqual(5);
      },
    );

    test("the calls of the Godot recipe play, and call back with plain values", async () => {
      const heard = await run(
        site,
        `${METER} ${OPENERS["global.js"]("/deep/starship")}
      const sound = window["Bankroll"].createBridge();
      let ended, loudest = 0;
      sound.setSwitch("ship_size", "large", 1);
      sound.onEnd(sound.post("weapon_fire", 1), (...values) => (ended = values));
      await until(() => ((loudest = Math.max(loudest, window.peak?.() ?? 0)), ended));
      return [ended, loudest > 0.05];`,
      );
      expect(heard).toEqual([[1, "finished"], true]);
    });
  });

  describe("the files of init --unity", () => {
    const plugins = join(folder, "Assets/Plugins/Bankroll");
    const sources = resolve("tests/browser/unity");
    const tool = (program: string, ...words: string[]) =>
      promisify(execFile)(program, words, { cwd: folder });
    const START = `${METER} ${script("/unity.js")}
      const printed = [];
      const game = await createGame({ print: (line) => printed.push(line) });
      const saying = (start) => until(() => printed.some((line) => line.startsWith(start)));
      const level = (value) => until(() => Math.abs(window.peak?.() - value) < 1e-3);`;
    let header: { stdout: string; stderr: string };

    beforeAll(async () => {
      succeed("init", folder, "--unity");
      const classes = ["UnityStandIns.cs", "Header.cs"].map((file) => join(sources, file));
      await tool(
        "mcs",
        "-warnaserror",
        "-out:header.exe",
        join(plugins, "Bankroll.cs"),
        ...classes,
      );
      header = await tool("mono", "header.exe");
      writeFileSync(join(folder, "bankroll.h"), header.stdout);
      const settings = [
        "MODULARIZE",
        "EXPORT_NAME=createGame",
        "ENVIRONMENT=web",
        "EXPORTED_FUNCTIONS=_malloc,_free",
      ];
      const library = ["--js-library", join(plugins, "Bankroll.jslib")];
      const flags = ["-I.", "-Werror", "--no-entry", ...settings.map((text) => `-s${text}`)];
      await tool("emcc", join(sources, "game.c"), "-o", "unity.js", ...library, ...flags);
    });

    test("the C# imports just what the .jslib has, and ends a post at once in the editor", () => {
      const namesIn = (text: string) => [...new Set(text.match(/Bankroll_\w+/g))].sort();
      const imported = namesIn(header.stdout);
      expect(imported).toEqual(namesIn(readFileSync(join(plugins, "Bankroll.jslib"), "utf8")));
      expect(imported).toEqual(namesIn(readFileSync(join(sources, "game.c"), "utf8")));
      expect(header.stderr).toBe("refused\n");
    });

    test("a game plays through them, and hears of loads, ends, markers and beats", async () => {
      const printed = await run(
        site,
        `${START}
        game._start(0);
        await level(0.25);
        game._quieten();
        await level(0.125);
        game._hold();
        await level(0);
        game._go_on();
        await level(0.125);
        game._open_menu();
        await level(0);
        await saying("loaded 3");
        game._close_menu();
        await level(0.125);
        game._talk();
        await saying("ended 2");
        game._play();
        await saying("beat 3 0.1");
        game._finish();
        await saying("ended 3");
        return printed;`,
      );
      expect(printed).toEqual(
        expect.arrayContaining([
          "loaded 1 ",
          'loaded 2 There is no event or bank "Mian". The nearest is "Main".',
          "ended 1 stopped",
          "marker 2 héllo 0.05",
          "ended 2 finished",
          "beat 3 0.0",
          "ended 3 stopped",
        ]),
      );
    });

    test("with no script, the game is told and goes on", async () => {
      const printed = await run(
        site,
        `${START} game._start(1); await saying("ended"); return printed;`,
      );
      expect(printed).toEqual([
        expect.stringMatching(/^loaded 1 Cannot load .*nowhere/),
        expect.stringMatching(/^loaded 2 Cannot load/),
        "ended 1 failed",
      ]);
    });
  });
});
