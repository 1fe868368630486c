import { seek } from "bankroll";
import { encodeFloatWav } from "bankroll/node";
import { expect, test } from "vitest";
import { shelvesOf } from "../../compiler/bundlers/shelves.ts";
import { plot } from "../../compiler/plot/index.ts";
import { decodeMedia } from "../../runtime-kernel/codecs/decode.ts";
import { compiled, inputOf, staged } from "../support/compiled.ts";
import { saveLibrary } from "../support/libraries.ts";
import { level, near } from "../support/positioned.ts";
import { rms, samplesOf, sine } from "../support/rig.ts";
import { BED, bed, HALF, inSpeakers, speakersAt } from "../support/surround.ts";
import { largestDifference } from "../support/wav-file.ts";
import * as project from "../support/wwise-project.ts";

const { L, R, C, LFE, SL, SR } = BED;
const IN_STEREO = { L: L + HALF * (C + SL), R: R + HALF * (C + SR) };
const held = (...levels: number[]) => levels.map((value) => new Float32Array(9600).fill(value));
const wavOf = (channels) => encodeFloatWav({ sampleRate: 48_000, channels });

test.each([
  [2, [2], IN_STEREO],
  [4, [2, 2], { L: L + HALF * C, R: R + HALF * C, SL, SR }],
  [6, [2, 1, 1, 2], BED],
  [8, [2, 1, 1, 2], BED],
])("keeping %d channels, 5.1 media ships as files of %j", async (channels, widths, gains) => {
  const title = await compiled({ events: { go: bed() } }, { channels });
  const files = await Promise.all([...title.program.mediaFiles.values()].map(decodeMedia));
  expect(files.map((file) => file.channels.length)).toEqual(widths);
  expect(await speakersAt(title, "5.1")).toEqual(inSpeakers("5.1", gains));
});

test("3.0 media has no files for the speakers that it lacks", async () => {
  const title = await compiled({ events: { go: level(0.5, 0.25, 0.125) } }, { channels: 8 });
  expect(title.program.mediaFiles.size).toBe(2);
  expect(await speakersAt(title, "7.1")).toEqual(inSpeakers("7.1", { L, R, C }));
});

test("a title with no wide media ships no surround code, whatever it keeps", async () => {
  const spec = { events: { go: level(1, 1) } };
  expect((await compiled(spec, { channels: 8 })).code).toBe((await compiled(spec)).code);
});

test("a quad stream plays, loops and seeks as whole files do", async () => {
  const ramp = (step) => samplesOf(88_000, (frame) => (((frame * step) % 2001) - 1000) / 4096);
  const spec = { events: { go: { samples: [3, 5, 7, 11].map(ramp), sampleRate: 8000, loops: 2 } } };
  const streamed = await compiled(spec, { channels: 4 });
  const convert = (audio, { part }) => audio.convert({ part });
  const outputs: Float32Array[][] = [];
  for (const title of [streamed, await compiled(spec, { channels: 4, convert })]) {
    const audio = title.start({ channels: "quad", sampleRate: 8000 });
    const playing = audio.post(title.Events.go);
    const [, , start] = await audio.step(2);
    expect(largestDifference([start], [ramp(7).subarray(0, 16_000)])).toBeLessThan(1e-4);
    seek(playing, 9);
    outputs.push((await audio.step(4)).map((samples) => samples.subarray(800)));
    expect(audio.diagnostics).toEqual([]);
  }
  expect(streamed.code).toContain("streamed(");
  expect(rms(outputs[0][3])).toBeGreaterThan(0.1);
  expect(largestDifference(outputs[0], outputs[1])).toBeLessThan(1e-6);
});

test("Opus parts stay in step, and are packed apart from their fallbacks", async () => {
  const noisy = (hertz) =>
    sine(hertz, 24_000).map((sample, at) => sample / 2 + ((at * at * hertz) % 97) / 20_000);
  const samples = [200, 300, 500, 700].map(noisy);
  const conversion = { opus: {}, flac: true };
  const title = await compiled({ events: { go: { samples } } }, { channels: 4, conversion });
  const audio = title.start({ channels: "quad" });
  audio.post(title.Events.go);
  for (const [channel, heard] of (await audio.step(0.5)).entries()) {
    expect(rms(heard.map((sample, at) => sample - samples[channel][at]))).toBeLessThan(0.03);
  }
  const lanes = [...shelvesOf(title.program)].map(
    ([file, shelf]) => `${file.split(".")[1]} ${shelf["lane"]}`,
  );
  expect(lanes).toHaveLength(4);
  expect(new Set(lanes).size).toBe(2);
});

test("a project keeps its originals' channels, Center % and effects' LFE settings", async () => {
  const { event, object, plugin, sound, source, writeProject } = project;
  const gain = plugin("Effect", "gain", 139, { values: { LFEGain: -20 } });
  const lists = { Effects: [object("EffectSlot", "slot", { refs: { Effect: gain } })] };
  const objects = [
    sound("bed", { children: [source("bed source", "bed.wav")], lists }),
    sound("line", { values: { CenterPercentage: 100 } }),
    event("go", "bed", "line"),
  ];
  const files = { "Originals/SFX/bed.wav": wavOf(held(...Object.values(BED))) };
  const input = inputOf(writeProject(objects, { files }));
  expect(await speakersAt(await staged(input, { channels: 6 }), "5.1")).toEqual(
    inSpeakers("5.1", { ...BED, C: C + 0.5, LFE: LFE / 10 }),
  );
  expect(await speakersAt(await staged(input), "5.1")).toEqual(
    inSpeakers("5.1", { ...IN_STEREO, C: 0.5 }),
  );
});

test("so does a JSON library, with its buses' channels", async () => {
  const library = {
    media: { wide: "wide.wav", line: "line.wav" },
    buses: { narrow: { channels: 4 } },
    sfx: {
      events: { go: ["bed"], quad: ["narrowed"], line: ["centred"] },
      nodes: {
        bed: { type: "sound", mediaId: "wide", effects: [{ type: "gain", lfeGain: -20 }] },
        narrowed: { type: "sound", mediaId: "wide", bus: "narrow" },
        centred: { type: "sound", mediaId: "line", centerPercent: 100 },
      },
    },
  };
  const files = {
    "wide.wav": wavOf(
      held(1, 2, 3, 4, 5, 6, 7, 8).map((each) => each.map((sample) => sample / 16)),
    ),
    "line.wav": wavOf(held(0.5)),
  };
  const title = await staged([saveLibrary(library, files)], { channels: 8 });
  const heard = async (name, layout) =>
    (await speakersAt({ ...title, Events: { go: title.Events[name] } }, layout)).map(
      (sample) => sample * 16,
    );
  expect(await heard("go", "7.1")).toEqual(near(1, 2, 3, 0.4, 5, 6, 7, 8));
  expect(await heard("go", "5.1")).toEqual(near(1, 2, 3, 0.4, 12, 14));
  expect(await heard("quad", "5.1")).toEqual(near(1 + 3 * HALF, 2 + 3 * HALF, 0, 0, 12, 14));
  expect(await heard("line", "5.1")).toEqual(near(0, 0, 8, 0, 0, 0));
});

test("a plot of 5.1 measures the rears 1.5 dB up, and not the LFE", () => {
  const tone = sine(997, 24_000);
  const channels = [0, 0, 0, 1, 1, 0].map((gain) => tone.map((sample) => sample * gain));
  expect(plot({ sampleRate: 48_000, channels }, "").summary).toContain("-1.5 LUFS");
});

test("a WAV file of 5.1 says which speakers it is for", () => {
  const bytes = Buffer.from(wavOf(held(1, 2, 3, 4, 5, 6)));
  expect([bytes.readUInt16LE(20), bytes.readUInt32LE(40)]).toEqual([0xfffe, 0x60f]);
  expect(bytes.toString("hex", 44, 64)).toBe("0300000000001000800000aa00389b7164617461");
  expect(bytes.readFloatLE(68 + 5 * 4)).toBe(6);
});
