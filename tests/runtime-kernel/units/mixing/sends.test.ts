import { at, setAuxSends } from "bankroll";
import { expect, test } from "vitest";
import { gain } from "../../../support/bank-writer/index.ts";
import { compiled } from "../../../support/compiled.ts";
import { follows, gainOf, heard, held, levelAt } from "../../../support/mixing.ts";
import { rms, sine } from "../../../support/rig.ts";

const aux = (name, more = {}) => ({ name, kind: "auxBus" as const, ...more });
const WET_ONLY = { outputBus: "sfx", outputBusVolume: -200 };

test("each gain acts at its own stage", async () => {
  const title = await compiled({
    buses: [
      { name: "sfx", volume: -1, busVolume: -2, outputBusVolume: -3 },
      aux("hall", { busVolume: -4 }),
    ],
    events: {
      shot: {
        ...held(1),
        outputBus: "sfx",
        volume: -5,
        makeUpGain: 2,
        outputBusVolume: -7,
        userSends: [null, "hall"],
        userSend1Volume: -8,
      },
    },
  });
  const [left] = await heard(title, 0.02, "shot");
  const voice = -1 - 5 + 2;
  expect(left[500]).toBeCloseTo(gainOf(voice - 7 - 2 - 3) + gainOf(voice - 8 - 4), 5);
});

test("sends come whole from the nearest overrider, and follow RTPCs and states", async () => {
  const title = await compiled({
    buses: [{ name: "sfx" }, aux("hall"), aux("cave", { busVolume: -20 })],
    states: { place: { values: ["far"], defaultTransition: 0 } },
    nodes: [
      {
        kind: "actorMixer",
        ...WET_ONLY,
        userSends: ["hall"],
        userSend0Volume: -6,
        rtpcs: [follows("wet", "userSend0Volume")],
        states: { place: { far: { userSend0Volume: -10 } } },
        children: [
          { name: "heir", ...held(1), userSend0Volume: -40 },
          { name: "own", ...held(1), userSends: ["cave"] },
          { name: "none", ...held(1), userSends: [] },
        ],
      },
    ],
    events: { heir: "heir", own: "own", none: "none" },
  });
  const [left] = await heard(title, 0.06, (audio) => {
    audio.post(title.Events.heir);
    at(audio, 0.02, () => audio.setParameter(title.Parameters.wet, -3));
    at(audio, 0.04, () => audio.setState(title.States.place.far));
  });
  expect([0.01, 0.03, 0.055].map((time) => +levelAt(left, time).toFixed(3))).toEqual([-6, -9, -19]);
  expect(levelAt((await heard(title, 0.02, "own"))[0], 0.01)).toBeCloseTo(-20, 3);
  expect(title.reportOf("none").units).not.toContain("userSends");
});

test("a send's filter leaves the dry path alone", async () => {
  const tone = { samples: [sine(1249, 9600), sine(1249, 9600)], format: "float32" as const };
  const send = { userSends: ["hall"], userSend0LowPass: 50 };
  const title = await compiled({
    buses: [{ name: "sfx" }, aux("hall")],
    events: {
      wet: { ...tone, ...send, ...WET_ONLY },
      dry: { ...tone, ...send, userSend0Volume: -90 },
    },
  });
  // A low-pass of 50 is 3 dB down at 1,249 Hz.
  expect(rms((await heard(title, 0.2, "wet"))[0].subarray(2000))).toBeCloseTo(0.5, 2);
  expect(rms((await heard(title, 0.2, "dry"))[0].subarray(2000))).toBeCloseTo(0.707, 2);
});

test("buses send after Bus Volume, down a chain, in the same block", async () => {
  const title = await compiled({
    buses: [
      aux("last", { busVolume: -3, effects: [gain(-1)] }),
      aux("first", { busVolume: -2, outputBusVolume: -200, userSends: ["last"] }),
      {
        name: "sfx",
        busVolume: -4,
        outputBusVolume: -200,
        userSends: ["first"],
        userSend0Volume: -5,
      },
    ],
    events: { shot: { ...held(1, 0.01), outputBus: "sfx" } },
  });
  const [left] = await heard(title, 0.02, "shot");
  expect(levelAt(left, 0)).toBeCloseTo(-15, 3);
  expect(left[480]).toBe(0);
});

test("a cycle of sends is cut once, and reported", async () => {
  const title = await compiled({
    buses: [aux("a", { userSends: ["b"] }), aux("b", { userSends: ["a"] })],
    events: { shot: { ...held(0.1), userSends: ["a", "b"] } },
  });
  // Dry, through each bus, and once from one into the other.
  expect((await heard(title, 0.05, "shot"))[0][2000]).toBeCloseTo(0.4, 5);
  expect(title.reportOf("shot").reasons).toEqual(["WARN_SEND_CYCLE"]);
  expect(title.program.diagnostics).toHaveLength(1);
});

test("a send is dropped only where it is provably silent", async () => {
  const to = (bus, more = {}) => ({ ...held(1, 0.01), userSends: [bus], ...more });
  const title = await compiled({
    buses: [
      aux("open"),
      { name: "shut", busVolume: -96, children: [aux("under")] },
      aux("raised", { busVolume: -96 }),
    ],
    events: {
      off: to("open", { userSend0Volume: -96 }),
      nowhere: to("under"),
      driven: to("open", { userSend0Volume: -96, rtpcs: [follows("wet", "userSend0Volume")] }),
      later: to("raised"),
      raise: [{ kind: "setProperty", property: "busVolume", target: { bus: "raised" }, value: 90 }],
    },
  });
  const sends = (name) => title.reportOf(name).units.includes("userSends");
  expect(["off", "nowhere", "driven", "later"].map(sends)).toEqual([false, false, true, true]);
});

test("game-defined sends are each emitter's own, and change without a click", async () => {
  const title = await compiled({
    buses: [{ name: "sfx" }, aux("hall"), aux("cave", { busVolume: -20 })],
    events: {
      wet: { ...held(1), ...WET_ONLY, usesGameSends: true, gameSendVolume: -6 },
      plain: { ...held(1), ...WET_ONLY },
    },
  });
  const { hall, cave } = title.Buses;
  const [left] = await heard(title, 0.1, (audio) => {
    const ship = audio.emitter();
    setAuxSends(ship, [{ bus: cave, level: 0.5 }]);
    ship.post(title.Events.wet);
    ship.post(title.Events.plain);
    audio.emitter().post(title.Events.wet);
    at(audio, 0.03, () => setAuxSends(ship, [{ bus: hall, level: 1 }]));
    at(audio, 0.06, () => setAuxSends(ship, [{ bus: hall, level: NaN }]));
    expect(audio.diagnostics.splice(0)).toMatchObject([{ code: "WARN_NOT_FINITE" }]);
  });
  expect(left[0]).toBeCloseTo(0.5 * gainOf(-26), 5);
  expect(left[2400]).toBeCloseTo(gainOf(-6), 5);
  expect(left[4000]).toBe(0);
  const steps = left.subarray(1).map((sample, frame) => Math.abs(sample - left[frame]));
  expect(Math.max(...steps)).toBeLessThan(0.005);
  expect(() => setAuxSends(title.start(), [{ bus: "hall" as never, level: 1 }])).toThrow(/Buses/);
});

test("a bus follows the listener's game-defined sends, in order and with no cycle", async () => {
  const title = await compiled({
    buses: [
      { name: "sfx", usesGameSends: true, outputBusVolume: -200 },
      aux("hall", { busVolume: -6 }),
      aux("echo", { userSends: ["room"] }),
      aux("room", { usesGameSends: true }),
    ],
    events: { shot: { ...held(1, 0.04), outputBus: "sfx" } },
  });
  const audio = title.start();
  audio.post(title.Events.shot);
  at(audio, 0.01, () => setAuxSends(audio, [{ bus: title.Buses.hall, level: 0.5 }]));
  const [left] = await audio.step(0.06);
  expect([left[380], left[1919], left[1920]]).toEqual([0, expect.closeTo(0.5 * gainOf(-6), 5), 0]);
  expect(audio.diagnostics).toEqual([]);

  setAuxSends(audio, [{ bus: title.Buses.echo, level: 1 }]);
  await audio.step(0.11);
  expect(audio.diagnostics[0].code).toBe("WARN_SEND_CYCLE");
});

test("a mono bus folds its input, and runs its effects on the fold", async () => {
  const title = await compiled({
    buses: [{ name: "radio", channels: 1, children: [{ name: "voice", effects: [gain(-6)] }] }],
    events: { talk: { ...held(0.8, 1, 0.2), outputBus: "voice" } },
  });
  for (const side of await heard(title, 0.01, "talk")) {
    expect(side[100]).toBeCloseTo(0.5 * gainOf(-6), 5);
  }
});
