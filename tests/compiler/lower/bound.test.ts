import { describe, expect, test } from "vitest";
import { durationOf, playsUntilStopped } from "../../../compiler/lower/duration/events.ts";
import { limitedActions, warnIfUnstoppable } from "../../../compiler/lower/events/limits.ts";
import { startLowering } from "../../../compiler/lower/index.ts";
import { nameToId } from "../../../compiler/model/names.ts";
import { readTitle } from "../../../compiler/read/index.ts";
import { f32, gain, join, u32, writeTitle } from "../../support/bank-writer/index.ts";
import { inputOf } from "../../support/compiled.ts";

const audio = (seconds) => ({ samples: new Float32Array(seconds * 1000), sampleRate: 1000 });
const random = (value, min, max) => ({ value, random: { min, max } });
const curve = (property, from, to, input: object = { parameter: "x" }) => ({
  property,
  ...input,
  points: [
    [0, from],
    [1, to],
  ],
});
const loop = { name: "loop", ...audio(1), loops: 0 };

async function lowered(go, rest: any = {}) {
  const { title } = await readTitle(
    inputOf(writeTitle({ ...rest, events: { go, ...rest.events } })),
  );
  return { title, lowering: startLowering(title), event: title.events.get(nameToId("go"))! };
}

/** The bound of the event `go`, else "endless" or "unproved". */
async function bound(go, rest = {}, edit = (_title) => {}) {
  const { title, lowering, event } = await lowered(go, rest);
  edit(title);
  return (
    durationOf(lowering, event) ?? (playsUntilStopped(lowering, event) ? "endless" : "unproved")
  );
}

describe("a sound", () => {
  test.each([
    ["lasts as long as its media", audio(2), 2],
    ["is rounded up", { samples: new Float32Array(49) }, 0.002],
    ["repeats whole", { ...audio(2), loops: random(2, -1, 1) }, 6],
    ["repeats its region", { ...audio(2), loops: 3, loopPoints: { start: 500, end: 750 } }, 2.5],
    ["loops for ever", loop, "endless"],
    ["is shorter when higher", { ...audio(2), pitch: 1200 }, 1],
    ["takes its lowest draw", { ...audio(2), pitch: random(0, -1200, 1200) }, 4],
    ["takes its lowest curve", { ...audio(2), rtpcs: [curve("pitch", 2400, 1200)] }, 1],
    [
      "takes its lowest state",
      { ...audio(2), states: { g: { a: { pitch: -1200 }, b: { pitch: 1 } } } },
      4,
    ],
    [
      "falls two octaves at most",
      { ...audio(2), pitch: -2400, rtpcs: [curve("pitch", 0, -2400)] },
      8,
    ],
    [
      "waits",
      { ...audio(2), initialDelay: random(1, 0, 0.5), rtpcs: [curve("initialDelay", 0, 3)] },
      6.5,
    ],
    ["takes its longest language", { localised: { en: audio(1), fr: audio(3) } }, 3],
    ["has no length when external", { external: "line" }, "unproved"],
    [
      "can be held while virtual",
      { ...audio(1), virtual: { belowThreshold: "virtual", onReturn: "resume" } },
      "unproved",
    ],
    ["keeps time while virtual", { ...audio(1), virtual: { belowThreshold: "virtual" } }, 1],
  ])("%s", async (_, sound, expected) => expect(await bound(sound)).toBe(expected));

  test("sums pitch over its ancestors, their blend tracks and its buses", async () => {
    const tracks = [{ rtpcs: [curve("pitch", 0, -300)], children: { s: [] } }];
    const blend = {
      kind: "blend",
      pitch: -300,
      tracks,
      children: [{ name: "s", ...audio(1), outputBus: "b" }],
    };
    const buses = [{ name: "a", pitch: -300, children: [{ name: "b", pitch: -300 }] }];
    expect(await bound("s", { nodes: [blend], buses })).toBe(2);
  });

  test("takes any Set Pitch of the title, and a relative one again and again", async () => {
    const withSet = (set) =>
      bound(
        { name: "s", ...audio(1) },
        { events: { set: [{ kind: "setProperty", property: "pitch", target: "s", ...set }] } },
      );
    expect(await withSet({ value: -1200 })).toBe(2);
    expect(await withSet({ value: -1, relative: true })).toBe(4);
    expect(await withSet({ value: 100, relative: true })).toBe(1);
  });

  test("a Sine is slowed by pitch, and Silence is not", async () => {
    const sine = { pluginType: 0x00640002, block: join([f32(440, 0, 2), u32(4)]) };
    const silence = { pluginType: 0x00650002, block: f32(2, 0, 0.5) };
    expect(await bound({ plugin: sine, pitch: -1200 })).toBe(4);
    expect(await bound({ plugin: silence, pitch: -1200 })).toBe(2.5);
  });

  test("rings and stretches through its slots in order, with what Set Effect swaps in", async () => {
    const effects = { first: gain(-1), second: gain(-1), other: gain(-1) };
    const sound = { name: "s", ...audio(1), effects: ["first", "second"] };
    const swap = { swap: [{ kind: "setEffect", target: "s", slot: 0, plugin: "other" }] };
    const describing = (seconds) => (title) => {
      Object.assign(title.plugins.get(nameToId("first")).known, { seconds: 2 });
      Object.assign(title.plugins.get(nameToId("second")).known, { stretch: 2 });
      Object.assign(title.plugins.get(nameToId("other"))?.known ?? {}, { seconds });
    };
    expect(await bound(sound, { effects }, describing(3))).toBe(6.001);
    expect(await bound(sound, { effects, events: swap }, describing(3))).toBe(8.001);
    expect(await bound(sound, { effects, events: swap }, describing(null))).toBe("unproved");
  });

  test("ends a block and a release after an envelope stops it", async () => {
    const env = {
      kind: "envelope",
      attack: 1,
      decay: 1,
      sustainTime: 1,
      release: 1,
      stopsPlayback: true,
    };
    const rtpcs = [curve("volume", -96, 0, { modulator: "env" })];
    expect(await bound({ ...loop, rtpcs }, { modulators: { env } })).toBe(4.016);
  });
});

describe("a container", () => {
  const children = [audio(1), { ...audio(2), initialDelay: 1 }];
  const list = { kind: "randomSequence", children, order: "sequence", continuous: true, loops: 2 };
  const cases = { a: children[0], b: children[1] };
  test.each([
    ["steps to its longest child", { ...list, continuous: false, initialDelay: 1 }, 4],
    ["plays each of a sequence", list, 8.001],
    ["may draw the longest each time", { ...list, order: "random" }, 12.001],
    [
      "waits between items",
      { ...list, transition: "delay", transitionDuration: random(1, 0, 1) },
      14.001,
    ],
    ["may not overlap in a crossfade", { ...list, transition: "crossfadePower" }, 8.001],
    [
      "triggers at its rate",
      { ...list, transition: "triggerRate", transitionDuration: 0.5 },
      7.501,
    ],
    ["loops for ever", { ...list, loops: 0 }, "endless"],
    ["is trapped by a loop", { ...list, children: [audio(1), loop] }, "endless"],
    ["switches to its longest", { kind: "switch", group: "g", cases }, 3],
    [
      "follows a switch for ever",
      { kind: "switch", group: "g", cases, continuous: true },
      "endless",
    ],
    ["blends its children", { kind: "blend", children }, 3],
    ["follows a blend for ever", { kind: "blend", children, continuous: true }, "endless"],
  ])("%s", async (_, container, expected) => expect(await bound(container)).toBe(expected));
});

describe("an event", () => {
  const nodes = [
    { kind: "actorMixer", name: "group", children: [loop] },
    { name: "shot", ...audio(1) },
  ];
  const play = { kind: "play", node: "loop" };
  const stop = { kind: "stop", target: "loop", delay: 2 };
  test.each([
    ["with no actions takes no time", [], 0],
    ["waits for a delayed action", [{ ...stop, delay: random(2, 0, 1) }], 3],
    ["ends its loop, with the release", [play, stop], 2.01],
    [
      "ends it through an ancestor, with the fade",
      [play, { ...stop, target: "group", fade: 1 }],
      3,
    ],
    ["ends it by a Stop authored first and due later", [stop, { ...play, delay: 1 }], 2.01],
    ["misses it by a Stop that is due first", [stop, { ...play, delay: 2 }], "endless"],
    ["misses it by a Stop of something else", [play, { ...stop, target: "shot" }], "endless"],
    [
      "may miss it by a Stop with an exception",
      [play, { kind: "stop", exceptions: ["loop"] }],
      "endless",
    ],
  ])("%s", async (_, actions, expected) => expect(await bound(actions, { nodes })).toBe(expected));

  test("allows for another Stop that fades in the place of its own", async () => {
    const events = { slow: [{ kind: "stop", target: "loop", fade: 5 }] };
    expect(await bound([play, stop], { nodes, events })).toBe(7);
  });

  test("includes what it posts, and is endless on a cycle or leading to one", async () => {
    const post = (event) => [{ kind: "postEvent", event, delay: 1 }];
    expect(await bound(post("a"), { nodes, events: { a: post("b"), b: "shot" } })).toBe(3.001);
    expect(await bound(post("a"), { events: { a: post("b"), b: post("a") } })).toBe("endless");
  });

  test("can head a chain of 20,000 posts, each made twice", async () => {
    const chained = (title) => {
      const go = title.events.get(nameToId("go"));
      for (let id = 1; id < 20_000; id++) {
        const post = { ...go.actions[0], event: id + 1 };
        title.events.set(id, { ...go, id, actions: [post, post] });
      }
      title.events.set(20_000, title.events.get(nameToId("last")));
      title.events.get(20_000).id = 20_000;
    };
    const rest = { nodes, events: { last: "shot" } };
    expect(await bound([{ kind: "postEvent", event: 1 }], rest, chained)).toBe(1);
  });

  test.each([
    [[], 1],
    [[{ kind: "stop", target: "shot" }], 1],
    [[{ kind: "stop", target: "group" }], 0],
    [[{ kind: "break", target: "loop" }], 0],
    [[{ kind: "stop", target: { bus: "Master Audio Bus" } }], 0],
    [[{ kind: "stop" }], 0],
  ])("that loops, beside %j, has %i warnings that nothing stops it", async (other, count) => {
    const { lowering, event } = await lowered([play], { nodes, events: { other } });
    warnIfUnstoppable(lowering, event);
    const codes = [...lowering.problems.values()].map(({ diagnostic }) => diagnostic.code);
    expect(codes).toEqual(Array(count).fill("WARN_NEVER_STOPPED"));
  });

  test("puts its actions behind a gate only if it has a limit", async () => {
    const { event } = await lowered([]);
    const limit = { instances: 2, cooldown: 0, global: true };
    expect(limitedActions(event, [1])).toEqual([1]);
    expect(limitedActions({ ...event, limit }, [1])).toEqual([
      {
        name: "eventLimit",
        parameters: [{ id: event.id, instances: 2, global: true, actions: [1] }],
      },
    ]);
  });
});
