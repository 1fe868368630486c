import { expect, test } from "vitest";
import { controlEntries, eventEntries } from "../../../compiler/audition/catalogue.ts";
import { detailsOf } from "../../../compiler/audition/details.ts";
import { titleProblems } from "../../../compiler/audition/problems.ts";
import { nameToId } from "../../../compiler/model/names.ts";
import { readTitle } from "../../../compiler/read/index.ts";
import { stageTitle } from "../../../compiler/render/stage.ts";
import { MASTER_BUS, writeTitle } from "../../support/bank-writer/index.ts";
import { inputOf } from "../../support/compiled.ts";
import { level } from "../../runtime-kernel/units/limits/voices.ts";

const follows = (parameter: string, from: number, to: number, property = "volume") => ({
  property,
  parameter,
  points: [
    [from, -6],
    [to, 0],
  ],
});

const files = writeTitle({
  parameters: { speed: 5, master: 100, idle: 7, wind: 0 },
  buses: [{ name: "sfx", rtpcs: [follows("master", 0, 100, "busVolume")] }],
  events: {
    car: { ...level(0.1, 0.01), outputBus: "sfx", rtpcs: [follows("speed", -20, 40)] },
    tyres: { ...level(0.2, 0.01), rtpcs: [follows("speed", 0, 250), follows("wind", 0, 3)] },
  },
});
const { title } = await readTitle(inputOf(files));
const { program } = await stageTitle(title, {});

test("a slider spans the project's range, or else every curve that its parameter drives", () => {
  title.parameters.get(nameToId("wind"))!.range = { min: -1, max: 12 };
  expect(controlEntries(title, program).parameters).toMatchObject([
    { name: "idle", min: 0, max: 100, range: "assumed" },
    { name: "master", min: 0, max: 100, range: "curves" },
    { name: "speed", min: -20, max: 250, range: "curves" },
    { name: "wind", min: -1, max: 12, range: "project" },
  ]);
});

test("an event has the controls that reach it, with those of its buses told apart", () => {
  const [speed, master] = ["speed", "master"].map((name) => `parameter:${nameToId(name)}`);
  const car = program.events.find(({ name }) => name === "car")!;
  const { controls, busControls } = detailsOf(title, program, car);
  expect(new Set(controls)).toEqual(new Set([speed, master]));
  expect(busControls).toEqual([master]);
});

test("an event has its own problems, the worst first, and the title's are told once", async () => {
  const strange = (pluginType: number) => [{ pluginType, block: new Uint8Array(4) }];
  const faulty = writeTitle({
    buses: [{ name: MASTER_BUS, effects: strange(0x12340043) }],
    events: {
      fine: level(0.1, 0.01),
      half: {
        kind: "blend",
        effects: strange(0x56780043),
        children: [level(0.2, 0.01), { ...level(0.3, 0.01), storage: "missing" }],
      },
    },
  });
  const { title } = await readTitle(inputOf(faulty));
  const { program } = await stageTitle(title, {});
  const [[fine, fineEntry], [half, halfEntry]] = eventEntries(title, program);
  expect(fineEntry).toMatchObject({ support: "full", causes: [] });
  expect(detailsOf(title, program, fine).problems).toEqual([]);
  expect(halfEntry).toMatchObject({ support: "partial", loses: "sound" });
  expect(detailsOf(title, program, half).problems).toMatchObject([
    { cause: "Media files are missing", loses: "sound", remedy: expect.stringContaining(".wem") },
    { cause: expect.stringContaining("0x56780043"), loses: "effect" },
  ]);
  expect(titleProblems(program.diagnostics, program.losses).map(({ cost }) => cost)).toEqual([
    "1 event loses a sound (half)",
    "the whole title loses an effect",
    "1 event loses an effect or setting (half)",
  ]);
});
