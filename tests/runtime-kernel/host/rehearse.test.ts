import { defineEffect } from "bankroll";
import { gain, inserts } from "bankroll/v2";
import { afterEach, expect, test, vi } from "vitest";
import { Engine, Voice } from "../../../runtime-kernel/engine/index.ts";
import { rehearsing } from "../../../runtime-kernel/host/loading/rehearse.ts";
import { Workspace } from "../../../runtime-kernel/units/simd/workspace.ts";
import { busyTitle } from "../../support/busy-title.ts";
import { compiled } from "../../support/compiled.ts";
import { peak } from "../../support/measure.ts";
import { playing, RATE, rig, steady } from "../../support/rig.ts";
import { energyOf } from "../../support/wav-file.ts";

afterEach(() => void vi.restoreAllMocks());

/** As an engine in a real-time context does. */
function rehearsed(audio) {
  audio.session.loading.rehearse = rehearsing(audio.session, Promise.resolve());
  return audio;
}

/** Returns the function that gives the voices which have been rendered on other engines. */
function watchStages({ engine }) {
  const { contexts } = vi.spyOn(Voice.prototype, "render").mock;
  return () => [...new Set(contexts as Voice[])].filter((voice) => voice.engine !== engine);
}

test("rehearsing a busy title changes no sample, and leaves nothing behind", async () => {
  const { Events, start } = await compiled(busyTitle);
  const events = Object.values(Events);
  const taken = vi.spyOn(Workspace.prototype, "takeStrip");
  const givenBack = vi.spyOn(Workspace.prototype, "giveBackStrip");
  const outcomes = [];
  for (const audio of [start(), rehearsed(start())]) {
    await audio.load(...events);
    const handles = events.map((event) => audio.post(event));
    await audio.flush();
    const output = await audio.step(1);
    for (const handle of handles) handle.stop();
    await audio.step(9);
    outcomes.push({ output, log: audio.log, hooks: audio.engine.observers.afterBlock.length });
  }
  expect(energyOf(outcomes[0].output)).toBeGreaterThan(1);
  expect(outcomes[1]).toEqual(outcomes[0]);
  expect(givenBack.mock.calls.length).toBe(taken.mock.calls.length);
});

test("music is rehearsed through a transition, though the game has set no state", async () => {
  const piece = (name: string) => ({
    kind: "musicSegment",
    name,
    children: [
      { kind: "musicTrack", clips: [{ samples: new Float32Array(RATE).fill(name.length / 8) }] },
    ],
  });
  const children = [piece("calm"), piece("tense")];
  const paths = { calm: "calm", tense: "tense" };
  const rules = [{ exitAt: "immediate" }];
  const { Events, start } = await compiled({
    states: { mood: { defaultTransition: 0 } },
    events: { music: { kind: "musicSwitch", groups: ["mood"], children, paths, rules } },
  } as never);
  const audio = rehearsed(start());
  const unheard = watchStages(audio);
  await audio.load(Events.music);
  expect(peak((await audio.step(0.5))[0])).toBe(0);
  const levels = unheard().map(({ sampler }) => sampler!.chunk![0][0]);
  expect([new Set(levels), audio.log]).toEqual([new Set([0.5, 0.625]), []]);
});

test("posts are rehearsed in their thousands once, from the game's first sound on", async () => {
  const [first, second] = [0.5, 0.25].map((level) => playing(steady(level, 4800)));
  const audio = rehearsed(rig());
  const unheard = watchStages(audio);
  await audio.load(first);
  await audio.step(1);
  expect(unheard()).toHaveLength(4);
  audio.post(first);
  expect(peak((await audio.step(3))[0])).toBe(0.5);
  const count = unheard().length;
  expect(count).toBeGreaterThan(3000);
  await audio.load(second);
  audio.post(second);
  await audio.step(0.5);
  expect(unheard()).toHaveLength(count);
});

test.each([
  ["is endless", { loops: 0 }],
  ["has not come", {}],
])("bursts of a sound that %s do not pile up", async (name, settings) => {
  const event = playing(steady(0.5, 4800, settings));
  const audio = rehearsed(rig());
  let most = 0;
  const { render } = Engine.prototype;
  vi.spyOn(Engine.prototype, "render").mockImplementation(function (this: Engine) {
    if (name === "has not come" && this !== audio.engine) this.media.decoded.clear();
    most = Math.max(most, this.voices.length);
    render.call(this);
  });
  await audio.load(event);
  audio.post(event);
  await audio.step(1.5);
  expect(most).toBeGreaterThan(10);
  expect(most).toBeLessThan(50);
});

test("a sound with an effect of its own is not played in bursts", async () => {
  const event = playing(
    steady(0.5, 4800, { features: [inserts({ chain: () => [gain({ gain: 0 })] })] }),
  );
  const audio = rehearsed(rig());
  const unheard = watchStages(audio);
  await audio.load(event);
  audio.post(event);
  await audio.step(1);
  expect(unheard()).toHaveLength(4);
});

test("an event with a game's own effect is not rehearsed", async () => {
  const create = () => ({ process() {}, update() {}, tail: () => 0 });
  const own = defineEffect({ name: "own", read: () => ({}), create });
  const features = [inserts({ chain: () => [own({ block: [] })] })];
  const event = playing(steady(0.5, 4800, { features }));
  const audio = rehearsed(rig());
  const unheard = watchStages(audio);
  await audio.load(event);
  audio.post(event);
  expect([peak((await audio.step(0.5))[0]), unheard()]).toEqual([0.5, []]);
});
