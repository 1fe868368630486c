import { expect, test } from "vitest";
import { compiled } from "../../../support/compiled.ts";
import { heard, held } from "../../../support/mixing.ts";
import { decibels, rms, sine } from "../../../support/rig.ts";

test.each([
  [[0.25, Math.SQRT2], false, Math.SQRT2],
  [[0.25, Math.SQRT2], true, 0.25 * Math.SQRT2],
  [[4, 1], false, 1],
  [[4, 1], true, 4],
  [[1, NaN], true, 1],
])("stored gains %o with normalisation %o give %f", async (gains, normalisesLoudness, gain) => {
  const sound = { ...held(0.125, 0.1), gains, normalisesLoudness };
  const title = await compiled({
    events: {
      inBank: sound,
      streamed: { ...sound, storage: "streamed" },
      music: {
        kind: "musicSegment",
        children: [
          { kind: "musicTrack", normalisesLoudness, clips: [{ ...held(0.125, 0.1), gains }] },
        ],
      },
    },
  });
  for (const name of ["inBank", "streamed", "music"]) {
    const [left] = await heard(title, 0.02, name);
    expect(decibels(left[480] / 0.125), name).toBeCloseTo(decibels(gain), 2);
  }
});

test("media whose stored loudness gain is no gain is measured", async () => {
  const side = sine(997, 24_000).map((sample) => sample / 2);
  const tone = { samples: [side, side], gains: [Infinity, 1], normalisesLoudness: true };
  const [left] = await heard(await compiled({ events: { tone } }), 0.4, "tone");
  expect(decibels(rms(left) * Math.SQRT2)).toBeCloseTo(-23, 1);
});
