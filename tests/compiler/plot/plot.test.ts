import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { decode, encode, type ImageData } from "fast-png";
import { expect, test } from "vitest";
import { AREA, plot } from "../../../compiler/plot/index.ts";
import { spectrogram } from "../../../compiler/plot/spectrogram.ts";
import { staged } from "../../support/compiled.ts";
import { bankroll, scratchFolder, STARSHIP, succeed } from "../../support/package.ts";
import { RATE, sine } from "../../support/rig.ts";

const GOLDEN = join(import.meta.dirname, "golden");
const folder = scratchFolder();
const stereo = (samples: Float32Array) => ({ sampleRate: RATE, channels: [samples, samples] });

/** The two waveforms of a plot. */
function waveforms(png: Uint8Array) {
  const whole = decode(png);
  const [width, height] = [AREA.width, 2 * AREA.waveform + AREA.gap];
  const data = new Uint8Array(width * height * 4);
  for (let row = 0; row < height; row++) {
    const start = ((AREA.top + row) * whole.width + AREA.left) * 4;
    data.set(whole.data.subarray(start, start + width * 4), row * width * 4);
  }
  return { width, height, data };
}

/** The pixels that differ, as a share of those that either picture inks. */
function difference(a: ImageData, b: ImageData) {
  let [inked, different] = [0, 0];
  for (let red = 0; red < a.data.length; red += 4) {
    const [inA, inB] = [a.data[red] < 128, b.data[red] < 128];
    inked += +(inA || inB);
    different += +(inA !== inB);
  }
  return different / inked;
}

test("a stereo sine at -20 dBFS reads -20 LUFS, as BS.1770 has it", () => {
  const samples = sine(997, 2 * RATE).map((sample) => sample / 10);
  expect(plot(stereo(samples), "tone").summary).toBe("Peak -20.0 dBFS, loudness -20.0 LUFS");
});

test.each([0, 1, 4800])("%i frames of silence are drawn, and called silent", (frames) => {
  const { png, summary } = plot(stereo(new Float32Array(frames)), "無音");
  expect(summary).toBe("Silent");
  expect(decode(png).width).toBe(1200);
});

test("the spectrogram has a tone at its frequency and level, and only while it sounds", () => {
  const samples = sine(3000, RATE).map((sample, frame) => (frame < RATE / 2 ? sample / 2 : 0));
  const columns = spectrogram(stereo(samples), 10, 100);
  // Of 100 rows from 40 Hz to 20 kHz, 3 kHz is in row 69.
  expect(columns[2].indexOf(Math.max(...columns[2]))).toBe(69);
  expect(columns[2][69]).toBeCloseTo(-6.02, 1);
  expect(columns[2][50]).toBeLessThan(-90);
  expect(Math.max(...columns[8])).toBe(-Infinity);
});

// After a change that is meant to be heard, run this file with BANKROLL_GOLDEN=write.
test.each(["weapon_fire", "shield_up", "radio_chatter"])("%s looks as it did", async (name) => {
  const title = await staged([STARSHIP]);
  const audio = title.start();
  audio.post(title.Events[name]);
  const channels = await audio.finish();
  const drawn = (gain: number) => {
    const scaled = channels.map((samples) => samples.map((sample) => sample * gain));
    return waveforms(plot({ sampleRate: RATE, channels: scaled }, name).png);
  };
  const path = join(GOLDEN, `${name}.png`);
  if (process.env.BANKROLL_GOLDEN === "write") {
    mkdirSync(GOLDEN, { recursive: true });
    writeFileSync(path, encode(drawn(1)));
  }
  const golden = decode(readFileSync(path));
  expect(difference(drawn(1), golden)).toBeLessThan(0.03);
  // The tolerance does not hide a decibel.
  expect(difference(drawn(0.89), golden)).toBeGreaterThan(0.03);
});

test("render --plot writes the picture beside the sound, and prints its figures", () => {
  const [wav, png] = [join(folder, "fire.wav"), join(folder, "pictures/fire.png")];
  const printed = succeed("render", STARSHIP, "weapon_fire", "--out", wav, "--plot", png);
  expect(printed).toMatch(/^Peak -\d+\.\d dBFS, loudness -\d+\.\d LUFS\nRendered/);
  const golden = decode(readFileSync(join(GOLDEN, "weapon_fire.png")));
  expect(difference(waveforms(readFileSync(png)), golden)).toBeLessThan(0.03);
  expect(bankroll("render", STARSHIP, "--each", "--out", folder, "--plot", png).status).toBe(2);
  expect(bankroll("render", STARSHIP, "ui_click", "--out", wav, "--plot", wav).status).toBe(2);
});
