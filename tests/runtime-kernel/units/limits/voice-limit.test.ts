import { at } from "bankroll";
import { describe, expect, test } from "vitest";
import { compiled } from "../../../support/compiled.ts";
import { largestStep, level, settled } from "./voices.ts";

/** Sounds a, b and c, at levels 1, 2 and 4, under one actor-mixer. */
const trio = (mixer, [a, b, c]: object[] = [], rest = {}) =>
  compiled({
    nodes: [
      {
        kind: "actorMixer",
        ...mixer,
        children: [
          { name: "a", ...level(1), ...a },
          { name: "b", ...level(2), ...b },
          { name: "c", ...level(4), ...c },
        ],
      },
    ],
    events: { a: "a", b: "b", c: "c" },
    ...rest,
  });

/** Posts events in turn, "a" on one emitter and "A" on another, and returns the final level. */
async function levelAfter(title, names: string) {
  const audio = title.start();
  const [one, other] = [audio.emitter(), audio.emitter()];
  let heard = 0;
  for (const name of names) {
    (name < "a" ? other : one).post(title.Events[name.toLowerCase()]);
    heard = await settled(audio);
  }
  expect(audio.diagnostics).toEqual([]);
  return heard;
}

describe("a node's limit", () => {
  test("drops the oldest of equals, with a 10 ms fade from the frame of the post", async () => {
    const { Events, start } = await trio({ limit: 2 });
    const audio = start();
    await audio.load(Events.c);
    const oldest = audio.post(Events.a);
    audio.post(Events.b);
    at(audio, 1000 / 48_000, () => audio.post(Events.c));
    const [left] = await audio.step(0.05);
    expect([left[999], left[1000], left[1240], left[1480]]).toEqual([3, 7, 6.5, 6]);
    expect(await oldest.ended).toBe("stopped");
  });

  test("refuses the newest when told to, and frees a place when a voice ends", async () => {
    const { Events, start } = await trio({ limit: { max: 1, discardsNewest: true } });
    const audio = start();
    audio.post(Events.a);
    await audio.load(Events.c);
    const refused = audio.post(Events.b);
    at(audio, 1.001, () => audio.post(Events.c));
    const [left] = await audio.step(1.1);
    expect([left[0], left[47_999], left[48_047], left[48_048]]).toEqual([1, 1, 0, 4]);
    expect(await refused.ended).toBe("refused");
  });

  test("counts each emitter apart unless it is global", async () => {
    expect(await levelAfter(await trio({ limit: 1 }), "aBc")).toBe(6);
    expect(await levelAfter(await trio({ limit: { max: 1, global: true } }), "aBc")).toBe(4);
  });

  test("keeps the higher priority, whatever its age", async () => {
    const title = await trio({ limit: 2, priority: 20 }, [{ priority: 21 }, {}, { priority: 19 }]);
    expect(await levelAfter(title, "abc")).toBe(3);
    expect(await levelAfter(title, "abb")).toBe(3);
    expect(await levelAfter(title, "cab")).toBe(3);
  });

  test("is escaped by a child that ignores its parent, which keeps its own", async () => {
    const title = await trio({ limit: 1 }, [
      { limit: { max: 2, ignoresParent: true } },
      { limit: { ignoresParent: true } },
    ]);
    expect(await levelAfter(title, "aaabbbcc")).toBe(2 * 1 + 3 * 2 + 4);
  });

  test("follows an RTPC, for the emitter, while voices play", async () => {
    const points = [
      [1, 1],
      [3, 3],
    ];
    const rtpcs = [{ property: "instanceLimit", parameter: "n", accumulation: "replace", points }];
    const { Events, Parameters, start } = await trio({ rtpcs }, [], { parameters: { n: 3 } });
    const audio = start();
    const emitter = audio.emitter();
    for (const name of "abc") emitter.post(Events[name]);
    expect(await settled(audio)).toBe(7);
    emitter.setParameter(Parameters.n, 1);
    expect(await settled(audio)).toBe(4);
  });

  test("is checked when a delayed sound starts, not when it is posted", async () => {
    const title = await trio({ limit: { max: 1, discardsNewest: true } }, [{ initialDelay: 0.5 }]);
    expect(await levelAfter(title, "ab")).toBe(2);
  });
});

describe("bus and project limits", () => {
  const buses = [
    {
      name: "sfx",
      limit: 2,
      children: [{ name: "inner" }, { name: "free", limit: { max: 9, ignoresParent: true } }],
    },
  ];

  test("a bus counts all emitters and the buses under it, unless they ignore it", async () => {
    const title = await trio(
      { outputBus: "sfx" },
      [{}, { outputBus: "inner" }, { outputBus: "free" }],
      { buses },
    );
    expect(await levelAfter(title, "aBbcc")).toBe(2 + 2 + 4 + 4);
  });

  test("a voice that a bus refuses takes no place under its node's limit", async () => {
    const title = await trio(
      { limit: 1 },
      [{}, { outputBus: "full" }, { outputBus: "full", limit: { ignoresParent: true } }],
      { buses: [{ name: "full", limit: { max: 1, discardsNewest: true } }] },
    );
    expect(await levelAfter(title, "acb")).toBe(5);
  });

  test("at the project's limit the older voices win, with no other unit", async () => {
    const title = await trio({}, [], { settings: { maxVoices: 2 } });
    expect(await levelAfter(title, "abc")).toBe(3);
    expect(title.reportOf("a").units).toEqual(["projectLimit"]);
    expect(title.code).not.toMatch(/voiceLimit|voicePriority|virtualVoice|eventLimit/);
  });

  test("a higher priority takes the place of the newest at the project's limit", async () => {
    const title = await trio({}, [{}, {}, { priority: 51 }], { settings: { maxVoices: 2 } });
    expect(await levelAfter(title, "abcb")).toBe(5);
  });

  test("says why to a profiler", async () => {
    const { Events, start } = await trio({}, [], { settings: { maxVoices: 1 } });
    const audio = start();
    const causes: object[] = [];
    audio.engine.explain = (_, cause) => causes.push(cause);
    audio.post(Events.a);
    audio.post(Events.b);
    await settled(audio);
    expect(causes).toEqual([{ limit: 1 }]);
  });
});

describe("priority", () => {
  const swapping = { limit: { max: 1, global: true, usesVirtualBehaviour: true } };
  const virtual = { belowThreshold: "virtual" };

  test("follows an RTPC, and the voices change places without a click", async () => {
    const points = [
      [0, 0],
      [100, 100],
    ];
    const rtpcs = [{ property: "priority", parameter: "urgency", points }];
    const { Events, Parameters, start } = await trio({ ...swapping, virtual }, [
      { priority: 10, rtpcs },
    ]);
    const audio = start();
    audio.post(Events.a);
    audio.post(Events.b);
    expect(await settled(audio)).toBe(2);
    audio.setParameter(Parameters.urgency, 41);
    const [left] = await audio.step(0.05);
    expect(left.at(-1)).toBe(1);
    expect(largestStep(left)).toBeLessThan(2.01 / 480);
  });

  test("falls with distance, by its share of the attenuation's range", async () => {
    const attenuations = {
      flat: {
        curves: {
          dryVolume: [
            [0, 0],
            [100, 0],
          ],
        },
      },
    };
    const positioning = { attenuation: "flat", spatialisation: "none" };
    const far = { priority: 55, priorityDistanceOffset: -20, positioning };
    const { Events, start } = await trio({ ...swapping, virtual }, [far], { attenuations });
    const audio = start();
    const emitter = audio.emitter();
    emitter.post(Events.a);
    audio.post(Events.b);
    const virtualAt = async (distance) => {
      emitter.setPosition(0, 0, -distance);
      await settled(audio);
      return audio.engine.voices.map((voice) => voice.virtual);
    };
    expect(await virtualAt(24)).toEqual([false, true]);
    expect(await virtualAt(26)).toEqual([true, false]);
  });
});
