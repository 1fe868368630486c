import { at, pause, setBusMuted, setMuted } from "bankroll";
import { expect, test } from "vitest";
import { compiled } from "../../support/compiled.ts";
import { level } from "../../support/timeline.ts";

const rising = (parameter: string, property = "volume", from = -200) => ({
  parameter,
  property,
  points: [
    [0, from],
    [100, 0],
  ],
});
const loop = (name: string, settings = {}) => level(name, 0.5, 480, { loops: 0, ...settings });
const rtpcs = [rising("speed")];
const title = await compiled({
  parameters: { speed: 0, load: 0, slider: 0 },
  buses: [{ name: "options", rtpcs: [rising("slider", "busVolume")] }, { name: "effects" }],
  events: {
    engine: loop("engine", { rtpcs, outputBus: "effects" }),
    shot: level("shot", 0.5, 480, { rtpcs }),
    both: loop("both", { rtpcs: [rising("speed"), rising("load")] }),
    menu: loop("menu", { outputBus: "options" }),
    layered: { kind: "blend", children: [loop("idle"), loop("roar", { rtpcs })] },
    muted: loop("muted", { rtpcs, volume: -96 }),
    trimmed: loop("trimmed", { rtpcs: [rising("speed", "volume", -30)], volume: -55 }),
  },
} as never);
const { Events, Parameters, Buses } = title;

async function warnings(calls: (audio) => unknown) {
  const audio = title.start({ sampleRate: 8000 });
  calls(audio);
  await audio.step(1.5);
  return audio.diagnostics.map(({ code, event, message }) => `${code} ${event}: ${message}`);
}

const cause = (name: string) =>
  `parameter ${Parameters[name].id} still has its default of 0 (try 100)`;

test.each([
  ["engine", cause("speed")],
  ["shot", cause("speed")],
  ["menu", cause("slider")],
  ["both", `${cause("speed")}, and ${cause("load")}`],
])("%s warns once, and names the cause", async (name, causes) => {
  expect(await warnings((audio) => [audio.post(Events[name]), audio.post(Events[name])])).toEqual([
    `WARN_SILENT_DEFAULT ${name}: It is inaudible because ${causes}.`,
  ]);
});

test("a value on another emitter does not count", async () => {
  const found = await warnings((audio) => {
    audio.emitter().setParameter(Parameters.speed, 100);
    audio.emitter().post(Events.engine);
  });
  expect(found).toHaveLength(1);
});

test.each(
  Object.entries({
    "another layer is heard": (audio) => audio.post(Events.layered),
    "it is authored as silent anyway": (audio) => audio.post(Events.muted),
    "the parameter only trims it": (audio) => audio.post(Events.trimmed),
    "the game has chosen that value": (audio) => [
      audio.setParameter(Parameters.speed, 0),
      audio.post(Events.engine),
    ],
    "the game has set the other parameter to silence": (audio) => [
      audio.setParameter(Parameters.load, 0),
      audio.post(Events.both),
    ],
    "the game sets it just after the post": (audio) => [
      audio.post(Events.engine),
      at(audio, 0.5, () => audio.setParameter(Parameters.speed, 100)),
    ],
    "the game has muted it": (audio) => setMuted(audio.post(Events.engine), true),
    "the game has muted its bus": (audio) => [
      setBusMuted(audio, Buses.effects, true),
      audio.post(Events.engine),
    ],
    "it is paused": (audio) => pause(audio.post(Events.engine)),
    "it is stopped": (audio) => audio.post(Events.engine).stop(),
  }),
)("there is no warning where %s", async (_, calls) => {
  expect(await warnings(calls)).toEqual([]);
});
