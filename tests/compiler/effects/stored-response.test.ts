import { expect, test } from "vitest";
import { compile } from "../../../compiler/index.ts";
import { readStoredResponse } from "../../../compiler/read/media/stored-response.ts";
import { writeTitle } from "../../support/bank-writer/index.ts";
import { inputOf, staged } from "../../support/compiled.ts";
import { largestError, whiteNoise } from "../../support/measure.ts";
import { heard, supplied, wavOf } from "../../support/mixing.ts";
import { store, titleWith } from "../../support/stored-response.ts";

const SIDES = [1, 2].map((seed) => whiteNoise(96, seed).map((x) => x / 8));

test.each([
  ["32-bit floats", 0, 2e-5],
  ["their top halves", 2, 2e-3],
])("spectra of %s decode to the response", async (_, type, tolerance) => {
  const { channels } = await readStoredResponse(store(SIDES, { type }), "77.wem").decode();
  for (const side of [0, 1]) {
    expect(largestError(channels[side], (frame) => SIDES[side][frame] ?? 0)).toBeLessThan(
      tolerance,
    );
  }
});

test("a partition that keeps only DC is spread over the whole transform", async () => {
  const level = new Float32Array(96).fill(0.5);
  const [samples] = (await readStoredResponse(store([level], { counts: [0, 1] }), "").decode())
    .channels;
  expect([...samples]).toEqual([...Array(32).fill(0), ...Array(64).fill(0.25)]);
});

test("a Convolution Reverb plays its stored response with no option", async () => {
  const title = await supplied(titleWith(store(SIDES)), {});
  expect(title.diagnostics).toEqual([]);
  const output = await heard(title, 0.01, "click");
  for (const side of [0, 1]) {
    expect(largestError(output[side], (frame) => SIDES[side][frame] ?? 0)).toBeLessThan(3e-5);
  }
});

test("a response in a file of its own is found too", async () => {
  const files = { ...writeTitle(titleWith(new Uint8Array())), "77.wem": store(SIDES) };
  const [left] = await heard(await staged(inputOf(files)), 0.01, "click");
  expect(left[40]).toBeCloseTo(SIDES[0][40], 4);
});

test("a WAV file takes its place", async () => {
  const title = await supplied(titleWith(store(SIDES)), { impulses: { Hall: wavOf(0, 0.5) } });
  const [left] = await heard(title, 0.01, "click");
  expect(largestError(left, (frame) => (frame === 1 ? 0.5 : 0))).toBeLessThan(1e-6);
});

test.each([
  [store(SIDES).subarray(0, 500), /cut short/],
  [store(SIDES).subarray(0, 20), /cut short/],
  [store(SIDES, { type: 7 }), /format is not known/],
  [store(SIDES).fill(0xff, 8, 12), /its rate is 4294967295 Hz/],
  [store(SIDES, { counts: [34] }), /do not match/],
])("bad media %# is reported with its cause, and the effect is bypassed", async (bytes, cause) => {
  const { diagnostics } = await compile(inputOf(writeTitle(titleWith(bytes))));
  expect(diagnostics.map(({ code }) => code)).toEqual(["WARN_MEDIA_MALFORMED", "WARN_NO_IMPULSE"]);
  expect(diagnostics[0].message).toMatch(cause);
});
