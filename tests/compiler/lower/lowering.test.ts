import { expect, test } from "vitest";
import { compiled, inputOf, staged } from "../../support/compiled.ts";
import { gain, writeTitle } from "../../support/bank-writer/index.ts";
import { samplesOf } from "../../support/rig.ts";

const beep = (level = 0.5) => ({ samples: samplesOf(100, () => level) });

const mixer = {
  kind: "actorMixer",
  name: "group",
  volume: -4,
  children: [{ name: "leaf", volume: -2, ...beep() }],
} as const;

test("a scope that nothing names is folded into its sounds", async () => {
  const { code } = await compiled({ nodes: [mixer], events: { test: "leaf" } });
  expect(code).not.toContain("scope(");
  expect(code).toContain("volume: -6");
});

test("a scope that an action targets is kept, and a Stop on it reaches its sounds", async () => {
  const { code, Events, start } = await compiled({
    nodes: [mixer],
    events: { test: "leaf", halt: [{ kind: "stop", target: "group" }] },
  });
  expect(code).toContain("scope(");
  const audio = start();
  const { ended } = audio.post(Events.test);
  audio.post(Events.halt);
  expect(await ended).toBe("stopped");
});

test("media and nodes that no event reaches are not emitted", async () => {
  const { program } = await compiled({
    nodes: [{ name: "unused", ...beep(0.25) }],
    events: { test: beep() },
  });
  expect(program.mediaFiles.size).toBe(1);
});

test("equal chains share one factory", async () => {
  const { code } = await compiled({
    effects: { quiet: gain(-6) },
    events: { one: { effects: ["quiet"], ...beep() }, two: { effects: ["quiet"], ...beep() } },
  });
  expect(code.match(/\(\): EffectChain =>/g)).toHaveLength(1);
});

test("what cannot be played lowers the support, with a code, and the rest plays", async () => {
  const { reportOf, program, Events, start } = await compiled({
    events: {
      plugin: { effects: [{ pluginType: 0x12340043, block: new Uint8Array(4) }], ...beep() },
      silent: { ...beep(), storage: "missing" },
      half: [
        { kind: "play", node: 404 },
        { kind: "play", node: beep() },
      ],
      empty: [],
      stray: [{ kind: "stop", target: 404 }],
    },
  });
  expect(reportOf("plugin")).toMatchObject({
    support: "partial",
    reasons: ["WARN_UNKNOWN_PLUGIN"],
  });
  expect(reportOf("silent")).toMatchObject({ support: "none", reasons: ["WARN_MISSING_MEDIA"] });
  expect(reportOf("half")).toMatchObject({ support: "partial", reasons: ["WARN_MISSING_OBJECT"] });
  expect([reportOf("empty").support, reportOf("stray").support]).toEqual(["full", "full"]);

  const messages = Object.fromEntries(
    program.diagnostics.map(({ code, message }) => [code, message]),
  );
  expect(messages.WARN_MISSING_MEDIA).toMatch(/in bank Main .*\.wem.* Events: silent\.$/);
  expect(messages).toHaveProperty("WARN_EMPTY_EVENT");
  expect(messages).toHaveProperty("WARN_MISSING_TARGET");

  const audio = start();
  audio.post(Events.plugin);
  audio.post(Events.half);
  expect((await audio.step(0.001))[0][0]).toBeCloseTo(Math.SQRT1_2, 4);
});

test("with no Init bank sounds still play, and the warning names the events", async () => {
  const { "Init.bnk": _, ...files } = writeTitle({ events: { test: beep() } });
  const { program, Events, start } = await staged(inputOf(files));
  expect(program.diagnostics).toMatchObject([
    { code: "WARN_MISSING_BUS", message: expect.stringMatching(/Init\.bnk.* Events: test\./) },
  ]);
  const audio = start();
  audio.post(Events.test);
  expect((await audio.step(0.001))[0][0]).toBeCloseTo(0.5 * Math.SQRT1_2, 4);
});

test("what two banks share goes in a lower module, and each bank exports its own events", async () => {
  const { files } = await compiled({
    nodes: [{ name: "common", ...beep() }],
    events: { one: "common", two: "common", own: beep(0.25) },
    banks: { First: { events: ["one", "own"] }, Second: { events: ["two"] } },
  });
  const exportsOf = (path) =>
    [...files.get(path).matchAll(/export const (\w+)/g)].map(([, name]) => name).sort();
  expect(exportsOf("banks/First.ts")).toEqual(["Bank", "one", "own"]);
  expect(exportsOf("banks/Second.ts")).toEqual(["Bank", "two"]);
  expect(files.get("graph/shared.ts")).toContain("sound(");
  expect(files.get("graph/shared.ts")).not.toContain("banks/");
});
