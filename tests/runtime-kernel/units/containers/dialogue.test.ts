import { speak } from "bankroll";
import { expect, test } from "vitest";
import { compiled } from "../../../support/compiled.ts";
import { runs } from "../../../support/rig.ts";
import { level, text } from "./support.ts";

async function stage(tree) {
  const title = await compiled({
    nodes: ["one", "two", "three"].map((name, index) => level((index + 1) / 10, 100, { name })),
    switches: { who: ["hero", "guard"], mood: ["calm", "angry"] },
    states: { place: ["town", "cave"] },
    dialogueEvents: { greet: { groups: ["who", "mood", "place"], ...tree } },
  });
  const audio = title.start();
  const { greet } = title.Dialogues;
  await audio.load(greet);
  const say = (values, options = {}) => speak(audio, greet, values, options);
  const hear = async (frames: number) => {
    const [left] = await audio.step(frames / 48_000);
    expect(audio.diagnostics).toEqual([]);
    return left;
  };
  return {
    title,
    audio,
    say,
    hear,
    heard: async (frames) => text({ heard: runs(await hear(frames)) }),
  };
}

const paths = { "hero/*/*": "one", "*/angry/cave": "two", "hero/calm/town": "three" };
const [one, two] = [{ who: "hero" }, { mood: "angry", place: "cave" }];

test.each([
  [{ who: "hero", mood: "calm", place: "town" }, "0.3x100 0x28"],
  [{ who: "hero", mood: "angry", place: "cave" }, "0.2x100 0x28"],
  [{ who: "hero", mood: "angry", place: "town" }, "0.1x100 0x28"],
  [{ who: "guard", mood: "calm", place: "town" }, "0x128"],
])("the best match for %o has the fewest wildcards", async (values, expected) => {
  const { say, heard } = await stage({ paths });
  const playing = say(values);
  expect(await heard(128)).toBe(expected);
  expect(await playing.ended).toBe("finished");
});

test("a group that is left out has its present value, as with post", async () => {
  const { say, heard, audio, title } = await stage({ paths });
  audio.setState(title.States.place.cave);
  say({ mood: "angry" });
  expect(await heard(128)).toBe("0.2x100 0x28");
  audio.setSwitch(title.Switches.who.hero);
  audio.post(title.Dialogues.greet);
  expect(await heard(128)).toBe("0.1x100 0x28");
});

test("arguments are typed by their groups, and checked when called", async () => {
  const { title, say } = await stage({ paths });
  expect(title.code).toMatch(/Dialogue<\{\s*"?who"?: ("hero" \| "guard"|"guard" \| "hero");/);
  expect(() => say({ who: "angry" })).toThrow("greet has no argument who = angry.");
});

test.each([
  { weights: [20, 60], shares: [0.25, 0.75] },
  { weights: [100, 99], shares: [1, 0] },
  { weights: [0, 1], shares: [0, 1] },
  { weights: [0, 0], shares: [0.5, 0.5] },
  { weights: [50, 50], path: 50, probability: 80, shares: [0.2, 0.4] },
])("weights $weights give shares $shares", async ({ weights, shares, path, probability }) => {
  const { say, hear } = await stage({
    mode: "weighted",
    probability,
    paths: {
      "hero/*/*": { node: "one", weight: weights[0], probability: path },
      "*/*/*": { node: "two", weight: weights[1] },
      "guard/*/*": { node: "three", weight: 100 },
    },
  });
  let after;
  for (let line = 0; line < 600; line++) after = say(one, { after });
  const left = await hear(60_000);
  for (const [index, share] of shares.entries()) {
    const frames = left.filter((sample) => Math.round(sample * 10) === index + 1).length;
    expect(frames / 60_000).toBeCloseTo(share, Number.isInteger(share) ? 9 : 1);
  }
});

test("lines queue with no gap but their delays, past one that plays nothing", async () => {
  const { say, heard } = await stage({ paths });
  const second = say(two, { after: say({ who: "guard" }, { after: say(one) }) });
  say(one, { after: second, delay: 0.001 });
  expect(await heard(384)).toBe("0.1x100 0.2x100 0x48 0.1x100 0x36");
  say(two, { after: second });
  expect(await heard(128)).toBe("0.2x100 0x28");
});

test("stopping a line drops those that wait for it", async () => {
  const { say, heard } = await stage({ paths });
  const first = say(one);
  const last = say(one, { after: say(two, { after: first }) });
  first.stop();
  expect(await heard(384)).toBe("0x384");
  expect(await last.ended).toBe("stopped");
});
