import { transform } from "esbuild";
import { expect, test } from "vitest";
import { compiled } from "../../support/compiled.ts";
import { FADE, IN_3D, level } from "../../support/positioned.ts";

const within = (attenuation, value) => ({
  ...level(value),
  positioning: { ...IN_3D, attenuation },
});

async function infoOf({ files }, ending = "") {
  const text = ending
    ? files.get("info.ts").replaceAll("export const", "const") + ending
    : files.get("info.ts");
  const { code } = await transform(text, { loader: "ts", format: "esm", treeShaking: true });
  return { code, info: await import(`data:text/javascript,${encodeURIComponent(code)}`) };
}

const title = await compiled({
  attenuations: {
    wide: { curves: { dryVolume: FADE } },
    faint: {
      curves: {
        dryVolume: [
          [0, 0],
          [30, -12],
        ],
      },
    },
  },
  buses: [{ name: "world" }],
  nodes: [
    {
      kind: "actorMixer",
      name: "all",
      outputBus: "world",
      children: [
        { name: "a", ...within("wide", 0.1) },
        { name: "b", ...within("faint", 0.2) },
      ],
    },
    { name: "flat", ...level(0.3) },
  ],
  events: {
    far: "a",
    near: "b",
    click: "flat",
    mixed: [
      { kind: "play", node: "a" },
      { kind: "play", node: "flat" },
    ],
    stop_parent: [{ kind: "stop", target: "all" }],
    stop_bus: [{ kind: "stop", target: "world" }],
    stop_rest: [{ kind: "stop", exceptions: ["a"] }],
    relay: [{ kind: "postEvent", event: "stop_rest" }],
  },
});

test.each([
  ["far", true, 100, true, 1, ["stop_bus", "stop_parent"]],
  ["near", true, 30, false, 1, ["relay", "stop_bus", "stop_parent", "stop_rest"]],
  ["click", false, null, false, 1, ["relay", "stop_rest"]],
  ["mixed", true, 100, false, 2, ["relay", "stop_bus", "stop_parent", "stop_rest"]],
  ["stop_bus", false, null, false, 0, []],
])("the facts of %s", async (name, is3d, radius, silentBeyondRadius, files, stoppedBy) => {
  const facts = (await infoOf(title)).info[name];
  expect(facts).toMatchObject({ name, is3d, radius, silentBeyondRadius, stoppedBy });
  expect(facts.media.filter((file) => title.program.mediaFiles.has(file))).toHaveLength(files);
  expect(
    JSON.parse(title.files.get("report.json")).events.find((event) => event.name === name),
  ).toMatchObject(facts);
});

test("info.ts imports nothing, and shakes", async () => {
  expect(title.files.get("info.ts")).not.toContain("import");
  const { code } = await infoOf(title, "export { click };");
  expect(code).toContain("click");
  expect(code).not.toContain("mixed");
});

test("events that all stop one another share one list", async () => {
  const names = Array.from({ length: 100 }, (_, index) => `line_${index}`);
  const actions = [
    { kind: "stop", target: "voice" },
    { kind: "play", node: "voice" },
  ];
  const lines = await compiled({
    nodes: [{ name: "voice", ...level(1) }],
    events: {
      ...Object.fromEntries(names.map((name) => [name, actions])),
      union: [{ kind: "stop" }],
    },
  });
  expect((await infoOf(lines)).info.line_7.stoppedBy).toEqual([...names, "union"].sort());
  expect(lines.files.get("info.ts").match(/"line_42"/g)).toHaveLength(2);
  const { events, sharedLists } = JSON.parse(lines.files.get("report.json"));
  expect(sharedLists.map((list) => list.toSorted())).toEqual([names.toSorted()]);
  expect(events.find(({ name }) => name === "line_7")).toMatchObject({
    stoppedBy: ["union"],
    continuedIn: { stoppedBy: [0] },
  });
});
