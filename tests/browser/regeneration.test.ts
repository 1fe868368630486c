import { spawn } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { saveFiles, writeTitle } from "../support/bank-writer/index.ts";
import { launchChromium } from "../support/chromium.ts";
import { installPackage } from "../support/installed.ts";
import { scratchFolder } from "../support/package.ts";
import { typeErrors } from "../support/tsc.ts";
import { steady, writeGame } from "./bundled-games.ts";

const root = scratchFolder();
const PATIENCE = { timeout: 60_000 };

/** With the state, the switch and the parameter that the game sets, a quarter of `level` is heard. */
function title(level: number, { name = "hum", busVolume = 0 } = {}) {
  const points = [
    [0, 0],
    [1, -6.0206],
  ];
  const inner = { kind: "switch", group: "size", cases: { large: steady(level, { loops: 0 }) } };
  return {
    parameters: { damping: 0 },
    states: { mood: ["calm"] },
    buses: [{ name: "sfx", busVolume }],
    events: {
      [name]: {
        kind: "switch",
        group: "mood",
        outputBus: "sfx",
        volume: -6.0206,
        rtpcs: [{ property: "volume", parameter: "damping", points }],
        cases: { calm: inner },
      },
    },
  };
}

const GAME = `
  import { createAudio } from "bankroll";
  import { Banks, Events, Parameters, States, Switches } from "./sound/index.js";
  import { createAudio as createNamed, findEvent } from "./sound/names.js";
  window.finds = async (name) => (await findEvent(name))?.name;
  const named = await createNamed();
  window.loadsByName = (name) => named.load(name).then(() => true, () => false);
  const audio = await createAudio();
  const meter = new AnalyserNode(audio.context, { fftSize: 32 });
  audio.node.connect(meter);
  const ship = audio.emitter();
  audio.setState(States.mood.calm);
  ship.setSwitch(Switches.size.large);
  ship.setParameter(Parameters.damping, 1);
  let playing;
  window.post = async () => {
    playing?.stop();
    await audio.load(Banks.Main);
    playing = ship.post(Events.hum);
  };
  window.level = () => {
    const samples = new Float32Array(32);
    meter.getFloatTimeDomainData(samples);
    return +samples[0].toFixed(3);
  };`;

const SERVER = `import { createServer } from "vite";
  import bankroll from "bankroll/vite";
  const server = await createServer({ base: "/game/", server: { host: "127.0.0.1", port: 0 }, plugins: [bankroll()] });
  await server.listen();
  console.log(server.resolvedUrls.local[0]);`;

test("Vite's page plays regenerated banks, and outlives a broken one, with no reload", async () => {
  installPackage(root, ["vite"]);
  writeGame(root, title(0.8), GAME);
  const damage = () =>
    writeFileSync(join(root, "banks/Main.bnk"), writeTitle(title(0.4))["Main.bnk"].subarray(0, 99));
  damage();
  writeFileSync(join(root, "serve.js"), SERVER);
  const server = spawn(process.execPath, ["serve.js"], { cwd: root });
  onTestFinished(() => void server.kill());
  let printed = "";
  for (const stream of [server.stdout, server.stderr])
    stream.on("data", (text) => (printed += text));
  await expect.poll(() => printed, PATIENCE).toContain("http://");

  const browser = await launchChromium(["--autoplay-policy=no-user-gesture-required"]);
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  let loads = 0;
  page.on("load", () => loads++);
  await page.goto(/http:\S+/.exec(printed)![0]);
  const generate = (...settings) => saveFiles(writeTitle(title(...settings)), join(root, "banks"));
  const overlay = page.locator("vite-error-overlay");
  // With no good output yet the game cannot start, so this once the page must reload.
  await overlay.getByText("Main.bnk").first().waitFor();
  generate(0.8);
  await page.waitForFunction("window.post");
  const postAndListen = () =>
    page.evaluate("post().then(() => new Promise((done) => setTimeout(done, 300))).then(level)");
  const hears = (level) => expect.poll(postAndListen, PATIENCE).toBe(level);
  await hears(0.2);

  damage();
  await overlay.getByText("Main.bnk").waitFor();
  expect(printed).toMatch(/error ERR_\w+: .*Main\.bnk/);
  await hears(0.2);

  generate(0.4);
  await hears(0.1);
  expect(await overlay.count()).toBe(0);
  generate(0.4, { busVolume: -6.0206 });
  await hears(0.05);

  writeFileSync(
    join(root, "uses.ts"),
    'import { Events } from "./src/sound/index.js"; Events.hum;',
  );
  generate(0.4, { name: "drone" });
  await expect.poll(() => printed, PATIENCE).toMatch(/\+ drone\n- hum/);
  expect(typeErrors(root, ["uses.ts"])).toEqual([expect.stringContaining("'hum' does not exist")]);
  await expect.poll(() => page.evaluate('finds("Drone")'), PATIENCE).toBe("drone");
  await expect.poll(() => page.evaluate('loadsByName("Drone")'), PATIENCE).toBe(true);
  expect(loads).toBe(2);
});
