import { at } from "bankroll";
import { expect, test } from "vitest";
import { nameToId } from "../../../../compiler/model/names.ts";
import { gain } from "../../../support/bank-writer/index.ts";
import { compiled } from "../../../support/compiled.ts";
import { follows, heard, held, levelAt, onLeft, onRight } from "../../../support/mixing.ts";
import { compressor, delay, meter, timeStretch } from "../../../support/plugin-blocks.ts";
import { runs } from "../../../support/rig.ts";

const levelsAt = (samples, times) => times.map((time) => +levelAt(samples, time).toFixed(2) + 0);

/** Posts events 50 ms apart on one emitter, and reads the level just before each next one. */
async function levelsAfter(title, names: string[]) {
  const [left] = await heard(title, names.length * 0.05, (audio) => {
    const emitter = audio.emitter();
    names.forEach((name, index) => at(audio, index * 0.05, () => emitter.post(title.Events[name])));
  });
  return levelsAt(
    left,
    names.map((_, index) => index * 0.05 + 0.045),
  );
}

test("effects run in slot order before Bus Volume, and rendered ones do not run", async () => {
  const title = await compiled({
    buses: [{ name: "sfx", busVolume: -3, effects: [gain(-10), compressor(-20, 2)] }],
    events: { hum: { ...held(1), outputBus: "sfx", effects: [{ ...gain(-40), rendered: true }] } },
  });
  expect(levelAt((await heard(title, 0.2, "hum"))[0], 0.19)).toBeCloseTo(-15 - 3, 2);
});

test("settings follow RTPCs and states: a voice's by emitter, and a bus's globally", async () => {
  const driven = { ...gain(-1), rtpcs: [follows("cut", 0)], states: { place: { far: { 0: -5 } } } };
  const title = await compiled({
    states: { place: { values: ["far"], defaultTransition: 0 } },
    buses: [{ name: "sfx", effects: [driven] }],
    events: { own: { ...onLeft(), effects: [driven] }, bused: { ...onRight(), outputBus: "sfx" } },
  });
  const [left, right] = await heard(title, 0.2, (audio) => {
    const ship = audio.emitter();
    ship.post(title.Events.own);
    ship.post(title.Events.bused);
    at(audio, 0.05, () => ship.setParameter(title.Parameters.cut, -10));
    at(audio, 0.1, () => audio.setParameter(title.Parameters.cut, -20));
    at(audio, 0.15, () => audio.setState(title.States.place.far));
  });
  const times = [0.04, 0.09, 0.14, 0.19];
  expect(levelsAt(left, times)).toEqual([-1, -11, -11, -16]);
  expect(levelsAt(right, times)).toEqual([-1, -1, -21, -26]);
});

test("a setting follows a modulator", async () => {
  const rtpcs = [
    {
      modulator: "chop",
      property: 0,
      points: [
        [0, -20],
        [1, 0],
      ] as never,
    },
  ];
  const title = await compiled({
    modulators: { chop: { kind: "lfo", waveform: 2, frequency: 5 } },
    events: { hum: { ...held(1), effects: [{ ...gain(0), rtpcs }] } },
  });
  const levels = levelsAt((await heard(title, 0.2, "hum"))[0], [0.08, 0.18]);
  expect(levels.toSorted((a, b) => a - b)).toEqual([-20, 0]);
});

test("a voice's tail holds its event open, and a bus's rings on after it", async () => {
  const title = await compiled({
    buses: [{ name: "sfx", effects: [delay(0.1)] }],
    events: { tick: { ...held(0.5, 0.01), effects: [delay(0.05)], outputBus: "sfx" } },
  });
  const audio = title.start();
  let endedAt = 0;
  void audio.post(title.Events.tick).ended.then(() => (endedAt = audio.engine.now / 48_000));
  const [left] = await audio.finish(1);
  expect(runs(left).slice(0, 2)).toEqual([
    [0, 7200],
    [0.5, 480],
  ]);
  expect(Math.abs(endedAt - 0.06)).toBeLessThan(0.004);
  expect(left.length).toBeLessThan(0.18 * 48_000);
});

test("a bus's compressor does not remember a sound from before it fell idle", async () => {
  const title = await compiled({
    buses: [{ name: "sfx", effects: [compressor(-20, 10, 0, 2)] }],
    events: {
      loud: { ...held(1, 0.1), outputBus: "sfx" },
      soft: { ...held(0.01, 0.1), outputBus: "sfx" },
    },
  });
  const [left] = await heard(title, 0.35, (audio) => {
    audio.post(title.Events.loud);
    at(audio, 0.3, () => audio.post(title.Events.soft));
  });
  expect(levelAt(left, 0.31)).toBeCloseTo(-40, 2);
});

test("bypassing one slot and bypassing all are independent", async () => {
  const target = "mixer";
  const title = await compiled({
    nodes: [
      {
        kind: "actorMixer",
        name: "mixer",
        effects: [gain(-1), { ...gain(-2), bypassed: true }],
        children: [{ name: "hum", ...held(1) }],
      },
    ],
    events: {
      hum: "hum",
      off0: [{ kind: "bypassEffect", target, slot: 0 }],
      on1: [{ kind: "bypassEffect", target, slot: 1, bypassed: false }],
      offAll: [{ kind: "bypassEffect", target, slot: "all" }],
      resetAll: [{ kind: "resetBypass", target, slot: "all" }],
      resetEvery: [{ kind: "resetBypass", slot: "every", scope: "global" }],
    },
  });
  const order = ["hum", "on1", "off0", "offAll", "resetAll", "resetEvery"];
  expect(await levelsAfter(title, order)).toEqual([-1, -3, -2, 0, -2, -1]);
  expect(title.reportOf("off0").units).toEqual(["bypassEffect"]);
});

test("a bypass reaches its own emitter only, and waits for a sound that starts later", async () => {
  const title = await compiled({
    nodes: [{ name: "hum", ...held(0.25), effects: [gain(-96.3)] }],
    events: { hum: "hum", off: [{ kind: "bypassEffect", target: "hum", slot: 0 }] },
  });
  const [left] = await heard(title, 0.01, (audio) => {
    const [ship, other] = [audio.emitter(), audio.emitter()];
    ship.post(title.Events.off);
    ship.post(title.Events.hum);
    other.post(title.Events.hum);
  });
  expect(left[100]).toBe(0.25);
});

test("an RTPC bypasses effects", async () => {
  const rtpcs = [{ ...follows("off", "bypassAllEffects"), accumulation: "or" as const }];
  const title = await compiled({ events: { hum: { ...held(1), effects: [gain(-6)], rtpcs } } });
  const [left] = await heard(title, 0.02, (audio) => {
    audio.post(title.Events.hum);
    at(audio, 0.01, () => audio.setParameter(title.Parameters.off, 1));
  });
  expect(levelsAt(left, [0.009, 0.01])).toEqual([-6, 0]);
});

test.each([{ bus: "sfx" }, "hum"])(
  "Set Effect fills, replaces and empties on %o",
  async (target) => {
    const effects = [gain(-1)];
    const title = await compiled({
      effects: { cut: gain(-10) },
      buses: [{ name: "sfx", effects }],
      nodes: [{ name: "hum", ...held(1), outputBus: "sfx", effects }],
      events: {
        hum: "hum",
        fill: [{ kind: "setEffect", target, slot: 2, plugin: "cut" }],
        replace: [{ kind: "setEffect", target, slot: 0, plugin: "cut" }],
        empty: [{ kind: "setEffect", target, slot: 0, plugin: null }],
        reset: [{ kind: "resetEffect", target, slot: "all" }],
      },
    });
    const order = ["hum", "fill", "replace", "empty", "reset"];
    expect(await levelsAfter(title, order)).toEqual([-2, -12, -21, -11, -2]);
  },
);

test("Set Effect brings its effect, and says when its target holds none", async () => {
  const title = await compiled({
    effects: { slow: timeStretch(200) },
    nodes: [{ kind: "actorMixer", name: "top", children: [{ name: "hum", ...held(1, 0.1) }] }],
    events: {
      hum: "hum",
      slow: [{ kind: "setEffect", target: "top", slot: 0, plugin: "slow" }],
      stray: [{ kind: "setEffect", target: "hum", slot: 0, plugin: "slow" }],
    },
  });
  expect(title.reportOf("hum").units).not.toContain("timeStretch");
  expect(title.reportOf("stray").reasons).toEqual(["WARN_EFFECT_PLACE"]);
  const [left] = await heard(title, 0.3, (audio) => {
    audio.post(title.Events.slow);
    audio.post(title.Events.hum);
  });
  expect(left.findLastIndex(Boolean) / 48_000).toBeCloseTo(0.2, 2);
});

test("an audio device's effects follow the master bus, or are reported", async () => {
  const spec = {
    buses: [{ name: "Master Audio Bus", busVolume: -10 }],
    events: { hum: held(1) },
  };
  const known = await compiled({ ...spec, deviceEffects: [compressor(-20, 2)] });
  expect(levelAt((await heard(known, 0.2, "hum"))[0], 0.19)).toBeCloseTo(-15, 2);
  const unknown = { pluginType: 0xba0003, block: new Uint8Array(4) };
  const { program } = await compiled({ ...spec, deviceEffects: [unknown] });
  expect(program.diagnostics).toMatchObject([{ code: "WARN_UNKNOWN_PLUGIN" }]);
  expect(program.losses).toMatchObject([{ titleWide: true }]);
});

test("a music track runs the effects and sends that it inherits", async () => {
  const title = await compiled({
    buses: [{ name: "hall", kind: "auxBus" }],
    events: {
      theme: {
        kind: "musicSegment",
        duration: 0.2,
        effects: [gain(-12.02)],
        userSends: ["hall"],
        children: [{ kind: "musicTrack", clips: [held(1, 0.2)] }],
      },
    },
  });
  expect(levelAt((await heard(title, 0.2, "theme"))[0], 0.15)).toBeCloseTo(-6, 2);
});

/** Music on the left is turned down by a dB for each that the meter reads above -48. */
function sideChain(place: "bus" | "voice", ramp?) {
  const effects = [meter(nameToId("talk_level"), 0.05)];
  const rtpc = {
    ...follows("talk_level", "busVolume"),
    points: [
      [-48, 0],
      [0, -48],
    ] as never,
  };
  return compiled({
    parameters: { talk_level: { defaultValue: -48, ramp } },
    buses: [
      { name: "music", rtpcs: [rtpc] },
      { name: "talk", effects: place === "bus" ? effects : [] },
    ],
    events: {
      theme: { ...onLeft(), outputBus: "music" },
      line: { ...held(0, 0.2, 0.1), outputBus: "talk", effects: place === "bus" ? [] : effects },
    },
  });
}

test.each(["bus", "voice"] as const)("a meter on a %s turns another bus down", async (place) => {
  const title = await sideChain(place);
  const [left] = await heard(title, 0.5, (audio) => {
    audio.post(title.Events.theme);
    const line = audio.post(title.Events.line);
    at(audio, 0.1, () => line.stop());
  });
  expect(levelsAt(left, [0.09, 0.4])).toEqual([-28, 0]);
  // After the stop it falls 10 dB in each 50 ms.
  expect(levelAt(left, 0.21) - levelAt(left, 0.16)).toBeCloseTo(10, 0);
});

test("a meter's parameter keeps its own ramp", async () => {
  const title = await sideChain("bus", { kind: "slew", up: 100, down: 100 });
  const [left] = await heard(title, 0.2, (audio) => {
    audio.post(title.Events.theme);
    audio.post(title.Events.line);
  });
  expect(levelAt(left, 0.15) - levelAt(left, 0.05)).toBeCloseTo(-10, 0);
});
