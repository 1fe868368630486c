import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { nameToId as id } from "../../../compiler/model/names.ts";
import { readAudioFile } from "../../../compiler/read/media/standard.ts";
import { writeTitle, writeWem } from "../../support/bank-writer/index.ts";
import { folderOf, level, refusal, runCommand, writePackage } from "../../support/inputs.ts";

function readWav(...path) {
  const bytes = readFileSync(join(...path));
  const samples = [
    ...new Float32Array(Uint8Array.from(bytes.subarray(44, 44 + bytes.readUInt32LE(40))).buffer),
  ];
  return {
    format: bytes.readUInt16LE(20),
    channels: bytes.readUInt16LE(22),
    rate: bytes.readUInt32LE(24),
    samples,
  };
}

test("writes float WAV files at their own rate, with a folder for each language", async () => {
  const files = writeTitle({
    events: {
      wide: { samples: [level(0.5, 2), level(-0.25, 2)], sampleRate: 22_050 },
      hello: { localised: { German: { samples: level(0.125, 3), file: "hello.wav" } } },
    },
  });
  const out = join(folderOf(), "new", "wav");
  const { stdout } = await runCommand("extract", folderOf(files), "--out", out);
  expect(stdout).toBe(`Extracted 2 media to ${out}\n`);
  expect(readdirSync(out).sort()).toEqual([`${id("wide.wav")}.wav`, "German"]);
  expect(readWav(out, `${id("wide.wav")}.wav`)).toEqual({
    format: 3,
    channels: 2,
    rate: 22_050,
    samples: [0.5, -0.25, 0.5, -0.25],
  });
  expect(readWav(out, "German", `${id("hello.wav")}.wav`).samples).toEqual([0.125, 0.125, 0.125]);
});

test("keeps loop points and markers, which read back from the file", async () => {
  const loop = { start: 10, end: 90 };
  const markers = [
    { frame: 0, label: "" },
    { frame: 25, label: "é" },
    { frame: 70, label: "odd" },
  ];
  const hum = { samples: level(0.5, 100), loopPoints: loop, markers };
  const files = writeTitle({ events: { hum } });
  const out = folderOf();
  const input = folderOf(files);
  await runCommand("extract", input, "--out", out);
  // The file is still known as Bankroll's own.
  await runCommand("extract", input, "--out", out);

  const bytes = readFileSync(join(out, `${id("hum.wav")}.wav`));
  expect(bytes.readUInt32LE(4)).toBe(bytes.length - 8);
  const sampler = bytes.indexOf("smpl") + 8;
  expect([28, 44, 48].map((at) => bytes.readUInt32LE(sampler + at))).toEqual([1, 10, 89]);
  const { shape } = await readAudioFile(bytes, "hum.wav");
  expect(shape).toMatchObject({ frames: 100, loop, markers });
});

test("a language's name cannot lead out of the folder", async () => {
  const media = [{ id: 9, language: 1, bytes: writeWem({ samples: level(0.5) }) }];
  const input = folderOf({ "a.pck": writePackage([], media, ["sfx", "../up"]) });
  const parent = folderOf();
  await runCommand("extract", input, "--out", join(parent, "out"));
  expect(readdirSync(parent)).toEqual(["out"]);
  expect(readdirSync(join(parent, "out", "%2e.%2fup"))).toEqual(["9.wav"]);
});

test("an output path that cannot be a folder is an error", async () => {
  const input = folderOf(writeTitle({ events: { a: { samples: level(0.5) } } }));
  const { code } = await refusal(runCommand("extract", input, "--out", join(input, "Main.bnk")));
  expect(code).toBe("ERR_OUTPUT_WRITE");
});
