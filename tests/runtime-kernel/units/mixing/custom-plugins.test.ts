import { at, defineEffect, defineSource } from "bankroll";
import { expect, test } from "vitest";
import { f32 } from "../../../support/bank-writer/index.ts";
import { follows, heard, held, onLeft, supplied } from "../../../support/mixing.ts";

const EFFECT = { pluginType: 0xaa1233, block: f32(0.5) };
const SOURCE = { pluginType: 0xab1232, block: f32(0.25) };
const read = (block: DataView) => ({ amount: block.getFloat32(0, true) });

function titleWith(id, mine, spec) {
  return supplied(
    spec,
    { plugins: { [id]: { from: "game", export: "mine" } } },
    { game: { mine } },
  );
}

test("the game's own effect reads its block and follows RTPCs", async () => {
  const scale = defineEffect({
    name: "scale",
    read,
    parameters: { 3: "amount" },
    create: (_, settings) => ({
      update: (changed) => void (settings = changed),
      process(channels, frames) {
        for (const samples of channels) {
          for (let frame = 0; frame < frames; frame++) samples[frame] *= settings.amount;
        }
      },
      tail: () => 0,
    }),
  });
  const title = await titleWith("0x00AA1233", scale, {
    events: { hum: { ...held(1), effects: [{ ...EFFECT, rtpcs: [follows("more", 3)] }] } },
  });
  const [left] = await heard(title, 0.02, (audio) => {
    audio.post(title.Events.hum);
    at(audio, 0.01, () => audio.setParameter(title.Parameters.more, 0.25));
  });
  expect([left[479], left[480], title.diagnostics]).toEqual([0.5, 0.75, []]);
});

test("the game's own source plays, and one that makes NaN fails only its voice", async () => {
  const level = defineSource({
    name: "level",
    read,
    create: (_, { amount }) => {
      let reads = 0;
      return {
        channels: 2,
        update() {},
        read(buffers, frames) {
          for (const samples of buffers) samples.fill(reads < 2 ? amount : NaN);
          reads++;
          return frames;
        },
      };
    },
  });
  const title = await titleWith(SOURCE.pluginType, level, {
    events: { mine: { plugin: SOURCE }, hum: held(0.5) },
  });
  const audio = title.start();
  audio.post(title.Events.hum);
  const { ended } = audio.post(title.Events.mine);
  await audio.flush();
  const [left] = await audio.step(0.01);
  expect([left[255], left[256], await ended]).toEqual([0.75, 0.5, "failed"]);
  expect(audio.diagnostics.map(({ code }) => code)).toEqual(["ERR_RUNTIME_FAULT"]);
});

const FAULTS = {
  "makes NaN": () => ({ update() {}, process: ([left]) => left.fill(NaN), tail: () => 0 }),
  "throws as it runs": () => ({ update() {}, process: () => JSON.parse("{"), tail: () => 0 }),
  "throws as it is made": () => JSON.parse("{"),
};

test.each(Object.keys(FAULTS))("an effect that %s is reset, then bypassed", async (fault) => {
  const faulty = defineEffect({ name: "faulty", read, create: FAULTS[fault] });
  const title = await titleWith(EFFECT.pluginType, faulty, {
    buses: [{ name: "sfx", effects: [EFFECT] }],
    events: {
      voiced: { ...held(0, 1, 0.25), effects: [EFFECT] },
      bused: { ...held(0, 1, 0.5), outputBus: "sfx" },
      other: onLeft(),
    },
  });
  const audio = title.start();
  for (const event of Object.values(title.Events)) audio.post(event);
  await audio.flush();
  const [left, right] = await audio.step(0.02);
  expect(new Set(left)).toEqual(new Set([1]));
  expect([right[511], right[512]]).toEqual([0, 0.75]);
  const outcomes = audio.diagnostics.map(
    ({ code, message }) => code + /was (\w+)/.exec(message)![1],
  );
  expect(outcomes.filter((outcome) => outcome === "ERR_EFFECT_FAULTbypassed")).toHaveLength(2);
  expect(outcomes).toHaveLength(8);
});

test("an effect that throws for its tail is reported, and its sound ends with none", async () => {
  const create = () => ({ update() {}, process() {}, tail: () => JSON.parse("{") });
  const title = await titleWith(EFFECT.pluginType, defineEffect({ name: "faulty", read, create }), {
    buses: [{ name: "sfx", effects: [EFFECT] }],
    events: {
      voiced: { ...held(0, 1, 0.25), loops: 1, effects: [EFFECT] },
      bused: { ...held(0, 1, 0.5), loops: 1, outputBus: "sfx" },
    },
  });
  const audio = title.start();
  const posts = Object.values(title.Events).map((event) => audio.post(event).ended);
  await audio.flush();
  const [, right] = await audio.finish();
  expect([right[0], right.at(-1)]).toEqual([0.75, 0]);
  expect(await Promise.all(posts)).toEqual(["finished", "finished"]);
  expect(audio.diagnostics.map(({ code }) => code)).toEqual(Array(2).fill("ERR_EFFECT_FAULT"));
});

test("a name that could not be a file's is refused", () => {
  expect(() => defineEffect({ name: "../x", read, create: FAULTS["makes NaN"] })).toThrow(/name/);
});
