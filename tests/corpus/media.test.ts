import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { expect, test } from "vitest";
import type { Recording } from "../../compiler/model/media.ts";
import { readWem } from "../../compiler/read/media/index.ts";
import { riffChunks } from "../../runtime-kernel/codecs/wav.ts";
import { largestError, play } from "../support/wem-samples.ts";
import { banksOf, expectedOf, expectedSets } from "./bank-sets.ts";

const CODECS: Record<string, string> = {
  "Custom Vorbis": "vorbis",
  Opus: "opus",
  "16-bit Little Endian PCM": "pcm16",
  "Platinum 4-bit ADPCM": "platinumAdpcm",
};

function findMedia(folder: string) {
  const found = new Map<string, Recording>();
  const add = (id: string, bytes: Uint8Array) => {
    const result = readWem(bytes, id);
    expect(result.kind, JSON.stringify(result)).not.toBe("unusable");
    if (result.kind === "audio" && !found.has(id)) found.set(id, result.audio);
  };
  for (const file of readdirSync(folder, { recursive: true, encoding: "utf8" }).toSorted()) {
    if (file.endsWith(".wem")) add(basename(file, ".wem"), readFileSync(join(folder, file)));
    if (!file.endsWith(".bnk")) continue;
    const chunks = [...riffChunks(readFileSync(join(folder, file)))];
    const [index, data] = ["DIDX", "DATA"].map((name) => chunks.find(({ id }) => id === name));
    for (let at = 0; index && data && at < index.body.length; at += 12) {
      const [id, start, size] = new Uint32Array(
        new Uint8Array(index.body.subarray(at, at + 12)).buffer,
      );
      add(String(id), data.body.subarray(start, start + size));
    }
  }
  return found;
}

test.each(expectedSets)(
  "the media of %s decodes and converts to the expected samples",
  async (set) => {
    const expected = expectedOf(set).media;
    const found = findMedia(banksOf(set));
    expect([...found.keys()].toSorted()).toEqual(Object.keys(expected).toSorted());
    for (const [id, audio] of found) {
      const { codec, channels, sampleRate, frames, loop, rms, probes } = expected[id];
      expect(audio.shape, id).toMatchObject({
        codec: CODECS[codec],
        channels,
        sampleRate,
        frames,
        loop: loop && { start: loop[0], end: loop[1] },
      });
      const tolerance = codec === "Opus" ? 1e-3 : 1e-4;
      const decoded = (await audio.decode()).channels;
      const probed = probes.map(
        (_: number, k: number) => decoded[0][Math.floor((frames * (k + 1)) / 9)],
      );
      expect(largestError([probed], [probes]), id).toBeLessThan(tolerance);
      let energy = 0;
      for (const samples of decoded)
        energy += samples.reduce((sum, sample) => sum + sample ** 2, 0);
      expect(Math.abs(Math.sqrt(energy / frames / channels) - rms), id).toBeLessThan(tolerance);

      expect(largestError(await play(await audio.convert({})), decoded), id).toBe(0);
      if (frames < 3 * sampleRate) continue;
      const chunked = await play(await audio.convert({ chunkSeconds: 2 }));
      expect(largestError(chunked, decoded), id).toBeLessThanOrEqual(codec === "Opus" ? 1e-4 : 0);
    }
  },
);
