import { at } from "bankroll";
import { expect, test } from "vitest";
import { compiled } from "../../../support/compiled.ts";
import { heard, levelAt, onLeft, onRight } from "../../../support/mixing.ts";
import { gainOf } from "./fixture.ts";

const rtpcs = [gainOf({ modulator: "m" })];
const square = { kind: "lfo", waveform: 2, frequency: 2.5 };

test("HDR follows a voice's modulated level", async () => {
  const points = [
    [0, -12],
    [1, 0],
  ];
  const loud = { ...onRight(), outputBus: "world", volume: 24, rtpcs: [{ ...rtpcs[0], points }] };
  const title = await compiled({
    modulators: { m: square },
    buses: [{ name: "world", hdr: {}, hdrRatio: 2, busVolume: -20 }],
    events: { quiet: { ...onLeft(), outputBus: "world" }, loud },
  });
  const sides = await heard(title, 0.4, (audio) => {
    for (const name of ["quiet", "loud"]) audio.post(title.Events[name]);
  });
  const levels = (time) => sides.map((side) => +(levelAt(side, time) + 20).toFixed(2));
  expect(levels(0.1)).toEqual([-12, 12]);
  expect(levels(0.3)).toEqual([-6, 6]);
});

test("a voice that a modulator silences gives its place up, and takes it back", async () => {
  const virtual = { belowThreshold: "virtual" };
  const children = [
    { name: "pulse", ...onLeft(), priority: 100, virtual, rtpcs },
    { name: "bed", ...onRight(), priority: 0, virtual },
  ];
  const title = await compiled({
    modulators: { m: square },
    nodes: [{ kind: "actorMixer", limit: { max: 1, usesVirtualBehaviour: true }, children }],
    events: { pulse: "pulse", bed: "bed" },
  });
  const sides = await heard(title, 0.6, (audio) => {
    for (const name of ["pulse", "bed"]) audio.post(title.Events[name]);
  });
  const gains = (frame) => sides.map((side) => +side[frame].toFixed(3));
  expect([4800, 14_400, 24_000].map(gains)).toEqual([
    [1, 0],
    [0, 1],
    [1, 0],
  ]);
});

test("a modulator kills a voice only once it rests under the threshold", async () => {
  const points = [
    [0, -96],
    [1, 0],
  ];
  const title = await compiled({
    modulators: { m: { kind: "envelope", attack: 0.2, decay: 0.1, sustainLevel: 0 } },
    events: {
      go: {
        ...onLeft(),
        virtual: { belowThreshold: "kill" },
        rtpcs: [{ ...rtpcs[0], points, scaling: "none" }],
      },
    },
  });
  let playing;
  const [left] = await heard(title, 0.35, (audio) =>
    at(audio, 0, () => (playing = audio.post(title.Events.go))),
  );
  expect(levelAt(left, 0.15)).toBeCloseTo(-24, 2);
  expect(await playing.ended).toBe("stopped");
});
