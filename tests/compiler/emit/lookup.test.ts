import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { compile } from "../../../compiler/compile.ts";
import { writeOutput } from "../../../compiler/emit/write-output.ts";
import { nameToId } from "../../../compiler/model/names.ts";
import { writeTitle } from "../../support/bank-writer/index.ts";
import { inputOf } from "../../support/compiled.ts";
import { scratchFolder } from "../../support/package.ts";

const root = scratchFolder();
const sound = { samples: new Float32Array(48) };
const banks = writeTitle({
  events: { Door_Open: sound, door_close: sound, delete: sound, wind: sound },
  parameters: { Speed: 1 },
  states: { Mood: ["Calm"] },
  switches: { Ground: ["Mud"] },
  triggers: ["Win"],
  banks: { Main: {}, Weather: { events: ["wind"] } },
});
let count = 0;

async function load(options = {}, files = banks) {
  const out = join(root, `${count++}`);
  const result = await compile(inputOf(files), options);
  await writeOutput(out, result.files);
  const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
  onTestFinished(() => warn.mockRestore());
  const [names, index] = [await import(join(out, "names.ts")), await import(join(out, "index.ts"))];
  return { ...names, ...index, result, warn };
}

test("it finds everything by name in any case, or by ID", async () => {
  const title = await load();
  const { findEvent, Events } = title;
  const id = nameToId("Door_Open");
  for (const key of ["Door_Open", "DOOR_OPEN", id, `${id}`])
    expect(await findEvent(key)).toBe(Events.Door_Open);
  expect(await findEvent("delete")).toBe(Events.delete_);
  expect(await title.findBank("weather")).toEqual(title.Banks.Weather);
  expect(title.findParameter("speed")).toBe(title.Parameters.Speed);
  expect(title.findTrigger("WIN")).toBe(title.Triggers.Win);
  expect(title.findState("mood", "calm")).toEqual(title.States.Mood.Calm);
  expect(title.findSwitch("ground", nameToId("Mud"))).toEqual(title.Switches.Ground.Mud);
  expect(title.result.files.get("names.ts")).toContain(
    'export type EventName = "Door_Open" | "delete" | "door_close" | "wind";',
  );
  expect(title.warn).not.toHaveBeenCalled();
});

test("a Wwise name finds an event in banks that came with no names", async () => {
  const { "SoundbanksInfo.xml": _, ...bare } = banks;
  const { findEvent } = await load({}, bare);
  expect((await findEvent("Wind")).id).toBe(nameToId("wind"));
});

test("an unknown name gives undefined, and one warning", async () => {
  const { findEvent, findState, warn } = await load();
  for (const key of ["constructor", "constructor"]) expect(await findEvent(key)).toBeUndefined();
  expect(findState("Mood", "Angry")).toBeUndefined();
  expect(warn.mock.calls.flat()).toEqual([
    expect.stringMatching(/WARN_UNKNOWN_NAME.*event "constructor"/),
    expect.stringContaining('Mood state "Angry"'),
  ]);
});

test("a list limits it, and a listed bank brings its events", async () => {
  const title = await load({ lookup: ["door_*", "Weather", "mood", "none*"] });
  const found = await Promise.all(["door_close", "wind", "delete"].map(title.findEvent));
  expect(found.map((event) => event?.name)).toEqual(["door_close", "wind", undefined]);
  expect(title.findParameter("Speed")).toBeUndefined();
  expect(title.findState("Mood", "Calm")).toBeDefined();
  expect(title.result.diagnostics).toMatchObject([{ code: "WARN_UNUSED_PATTERN" }]);
  await expect(load({ lookup: ["door.open"] })).rejects.toThrow('"door.open"');
});
