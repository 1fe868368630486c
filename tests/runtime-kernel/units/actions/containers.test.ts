import { breakLoops, pause, resume, seek, speak, stop, stopLoops } from "bankroll";
import { expect, test } from "vitest";
import type { NodeSpec } from "../../../support/bank-writer/index.ts";
import { runs } from "../../../support/rig.ts";
import { level, levelsAt, timeline } from "../../../support/timeline.ts";

const transitions = ["none", "delay", "sampleAccurate", "triggerRate"] as const;

const playlist = (transition: (typeof transitions)[number]): NodeSpec => ({
  kind: "randomSequence",
  name: transition,
  order: "sequence",
  continuous: true,
  loops: 0,
  transition,
  transitionDuration: 0.05,
  children: [level(`${transition}_a`, 0.25, 1000), level(`${transition}_b`, 0.5, 1000)],
});

const { title, start } = await timeline({
  switches: { size: ["small", "large"] },
  nodes: [
    ...transitions.map(playlist),
    {
      kind: "switch",
      name: "bySize",
      group: "size",
      defaultValue: "small",
      continuous: true,
      cases: {
        small: level("small", 0.25, 1000, { loops: 0 }),
        large: level("large", 0.5, 1000, { loops: 0 }),
      },
    },
    level("line", 0.5, 9000),
  ],
  dialogueEvents: { greet: { groups: ["size"], paths: { "*": "line" } } },
  events: {
    ...Object.fromEntries([...transitions, "bySize"].map((name) => [name, name])),
    pause: [{ kind: "pause" }],
    resume: [{ kind: "resume" }],
    pauseBus: [{ kind: "pause", target: { bus: "Master Audio Bus" }, fade: 0.03 }],
    resumeOne: [{ kind: "resume", target: "triggerRate_a", delay: 0.01 }],
    slowStop: [{ kind: "stop", target: "none", fade: 0.05 }],
    leave: [{ kind: "break" }],
    pauseEffects: [{ kind: "pause", dialogue: false }],
  },
});

test.each(transitions)("a pause only moves the rest of a %s playlist later", async (name) => {
  const plain = start();
  plain.post(0, name);
  const paused = start();
  paused.post(0, name);
  // The fade spans the end of the first sound, so what follows starts under a pausing parent.
  paused.post(800, "pause");
  paused.post(4280, "resume");
  const [expected, left] = [await plain.render(9000), await paused.render(12_000)];
  expect(runs(left.subarray(1280, 4280))).toEqual([[0, 3000]]);
  expect(runs(left.subarray(4760))).toEqual(runs(expected.subarray(1760)));
});

test("a sound that starts during a pause's fade joins it", async () => {
  const { post, render } = start();
  post(0, "none");
  post(880, "pause");
  expect(levelsAt(await render(2000), 1000, 1120, 1360)).toEqual([0.375, 0.25, 0]);
});

test("a switch that changes under a pause is heard only after it", async () => {
  const { on, one, post, render } = start();
  post(0, "bySize");
  post(1000, "pause");
  on(2000, () => one.setSwitch(title.Switches.size.large));
  post(3000, "resume");
  expect(levelsAt(await render(5000), 900, 2900, 4900)).toEqual([0.25, 0, 0.5]);
});

test.each(transitions)("Break ends a %s playlist after the present sound", async (name) => {
  const { audio, post, render } = start();
  post(0, name);
  post(500, "leave");
  expect(runs(await render(2000))).toEqual([
    [0.25, 1000],
    [0, 1000],
  ]);
  expect(audio.idle).toBe(true);
});

test("Pause All can spare dialogue", async () => {
  const { one, post, render } = start();
  speak(one, title.Dialogues.greet);
  post(1000, "pauseEffects");
  post(2000, "pause");
  expect(levelsAt(await render(3000), 1900, 2900)).toEqual([0.5, 0]);
});

test.each([1, 2, 3, 4, 5, 6, 7, 8])(
  "a stop frees everything after random controls, seed %i",
  async (seed) => {
    const { audio, one, two, on, post, render } = start();
    let state = seed;
    const below = (limit: number) => (state = (state * 48_271) % 2_147_483_647) % limit;
    const pick = <Item>(items: readonly Item[]) => items[below(items.length)];
    const targets: Parameters<typeof pause>[0][] = [audio, one, two];
    const controls = [
      pause,
      pause,
      resume,
      resume,
      stop,
      stopLoops,
      (target) => breakLoops(target),
      (target) => seek(target, 0.01),
    ];

    for (let frame = 0; frame < 20_000; frame += below(400)) {
      if (below(2)) targets.push(post(frame, pick(Object.keys(title.Events)), pick([one, two])));
      else on(frame, () => pick(controls)(pick(targets), { fade: pick([0, 0.02, 0.2]) }));
    }
    on(20_000, () => stop(audio, { fade: 0.05 }));
    const left = await render(23_500);
    expect(left.every(Number.isFinite)).toBe(true);
    expect(left.some(Boolean)).toBe(true);
    expect(audio.idle).toBe(true);
  },
);
