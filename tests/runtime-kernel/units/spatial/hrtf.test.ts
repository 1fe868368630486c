import { loadHrtf, setHrtf } from "bankroll";
import unit from "#unit/spatial/hrtf";
import { expect, test } from "vitest";
import { bearing, FADE, near, playAt, settled, titleWith } from "../../../support/positioned.ts";

const TAPS = 192;

/** A made-up head: the left ear hears 0.5 at once; the right, 150 frames on, azimuth / 100. */
function onHeadphones(emitter, audio) {
  const responses = new Float32Array(252 * 2 * TAPS);
  for (let direction = 0; direction < 252; direction++) {
    responses[direction * 2 * TAPS] = 0.5;
    responses[(direction * 2 + 1) * TAPS + 150] = (direction % 36) / 10;
  }
  audio.session.send([unit], [responses]);
  setHrtf(emitter, true);
}

test("convolves by direction, through the curve and the bus, to the end of the response", async () => {
  const click = { samples: Float32Array.of(1, 0), loops: 1, outputBus: "quiet" };
  const title = await titleWith({ curves: { dryVolume: FADE } }, click, {
    buses: [{ name: "quiet", busVolume: -20 }],
  });
  const [left, right] = await playAt(title, bearing(90, 50), onHeadphones).audio.step(0.02);
  const heard = (samples) => [...samples.entries()].filter(([, sample]) => sample);
  expect(heard(left)).toEqual([[0, ...near(0.025)]]);
  expect(heard(right)).toEqual([[150, ...near(0.045)]]);
});

test("crossfades as the source moves, and leaves other emitters panned", async () => {
  const title = await titleWith();
  const { audio, emitter } = playAt(title, bearing(20), onHeadphones);
  expect(await settled(audio)).toEqual(near(0.5, 0.2));
  emitter.setPosition(...bearing(120));
  const [, right] = await audio.step(0.04);
  expect([right[0], right[240], right[480]]).toEqual(near(0.2, 0.7, 1.2));
  audio.post(title.Events.go);
  expect(await settled(audio)).toEqual(near(1.2071, 1.9071));
});

test("says so when there are no responses, and pans", async () => {
  const { audio } = playAt(await titleWith(), bearing(90), (emitter) => setHrtf(emitter, true));
  expect((await audio.step(0.01)).map((samples) => samples[0])).toEqual(near(0, 1));
  expect(audio.diagnostics.map(({ code }) => code)).toEqual(["WARN_HRTF_NOT_LOADED"]);
  await expect(loadHrtf(audio)).rejects.toMatchObject({ code: "ERR_NO_HRTF" });
});
