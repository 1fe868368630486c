import { symlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { launchChromium } from "../support/chromium.ts";
import { bankMidi, note } from "../support/midi.ts";
import { gameFolder } from "../support/package.ts";
import { serve } from "../support/serve.ts";
import { buildGame, METER, steady, writeGame } from "./bundled-games.ts";

const midi = bankMidi(120, 1, note(0, 0.25, 59), note(0.5, 0.25, 60));
const TITLE = {
  modulators: { fall: { kind: "envelope", scope: "event", attack: 0, release: 0.1 } },
  events: {
    organ: steady(0.5, {
      name: "pipes",
      loops: 0,
      notes: { lowestKey: 60 },
      rtpcs: [
        {
          property: "volume",
          modulator: "fall",
          points: [
            [0, -200],
            [1, 0],
          ],
        },
        {
          property: "volume",
          input: { kind: "midi", id: 129 },
          points: [
            [0, -200],
            [100, 0],
          ],
        },
      ],
    }),
    tune: {
      kind: "musicSegment",
      duration: 0.5,
      midiTarget: "pipes",
      children: [{ kind: "musicTrack", clips: [{ midi, sourceDuration: 0.5 }] }],
    },
  },
};

const GAME = `
  import { createAudio, postMidi } from "bankroll";
  import { organ, tune } from "./sound/events.js";
  window.levels = async (byHand, frames) => {
    const context = new OfflineAudioContext(2, 24000, 48000);
    const audio = await createAudio({ context });
    if (byHand) postMidi(audio, organ, [{ type: "noteOn", key: 60, velocity: 50, time: 0.25, duration: 0.125 }]);
    else audio.post(tune);
    await audio.flush();
    const samples = (await context.startRendering()).getChannelData(0);
    return frames.map((frame) => +samples[frame].toFixed(3));
  };
  window.press = async (...bytes) => postMidi((window.audio ??= await createAudio()), organ, [Uint8Array.from(bytes)]).ended;`;

const folder = gameFolder();

test("a bundled game plays MIDI clips, timed notes and a keyboard", async () => {
  symlinkSync(resolve("node_modules/vite"), join(folder, "node_modules/vite"), "junction");
  await buildGame(writeGame(folder, TITLE, GAME), "vite");
  const site = await serve(join(folder, "dist"));
  const browser = await launchChromium(["--autoplay-policy=no-user-gesture-required"]);
  onTestFinished(() => browser.close().then(site.close));
  const page = await browser.newPage();
  await page.addInitScript(METER);
  await page.goto(`${site.url}/index.html`);

  const frames = "[1000, 11999, 12000, 20400, 23000]";
  expect(await page.evaluate(`levels(false, ${frames})`)).toEqual([0, 0, 0.5, 0.25, 0]);
  expect(await page.evaluate(`levels(true, ${frames})`)).toEqual([0, 0, 0.25, 0.125, 0]);

  await page.evaluate("void (window.held = press(0x90, 60, 100))");
  await expect
    .poll(() => page.evaluate("window.peak?.()"), { timeout: 60_000 })
    .toBeCloseTo(0.5, 2);
  expect(await page.evaluate("press(0x80, 60, 0).then(() => held)")).toBe("finished");
});
