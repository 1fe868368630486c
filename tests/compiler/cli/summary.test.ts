import { describe, expect, test } from "vitest";
import { summarised } from "../../../compiler/cli/summary.ts";
import { lineText } from "../../../compiler/cli/terminal.ts";
import { blameOutput } from "../../../compiler/emit/disk.ts";
import { compile, inspect } from "../../../compiler/index.ts";
import { diagnostic, withEvents } from "../../../compiler/model/diagnostics.ts";
import { MASTER_BUS, writeTitle } from "../../support/bank-writer/index.ts";
import { folderOf, level, smallTitle, without } from "../../support/inputs.ts";
import { levelWav, saveLibrary } from "../../support/libraries.ts";
import { event, source, object, writeProject } from "../../support/wwise-project.ts";

const LOSSLESS = { codec: "lossless" } as const;
const strange = (pluginType) => ({ pluginType, block: new Uint8Array(4) });
const streamed = (value, storage = "streamed") => ({ samples: level(value, 48_000), storage });

describe("a title with several faults", () => {
  const files = writeTitle({
    buses: [{ name: MASTER_BUS, effects: [strange(0x12340043)] }],
    events: {
      fine: { samples: level(0.5) },
      dry: { samples: level(0.25), effects: [strange(0x56780043)] },
      half: { kind: "blend", children: [{ samples: level(0.125) }, streamed(0.1)] },
      ...Object.fromEntries([1, 2, 3].map((n) => [`line_${n}`, streamed(n / 16)])),
      theme: streamed(0.3, "prefetched"),
    },
  });
  const compiled = () => compile(folderOf(without(files, /\.wem$/)), LOSSLESS);

  test("tells a lost sound from a lost effect, and charges no event with the top bus's", async () => {
    const { report } = await compiled();
    const states = report.events.map(({ name, support, loses }) => [name, [support, loses]]);
    expect(Object.fromEntries(states)).toMatchObject({
      fine: ["full", undefined],
      dry: ["partial", "effect"],
      half: ["partial", "sound"],
      line_1: ["none", "sound"],
      theme: ["none", "sound"],
    });
    expect(report.causes.filter(({ titleWide }) => titleWide)).toMatchObject([
      { count: 1, losingEffect: [], cause: expect.stringContaining("0x12340043") },
    ]);
  });

  test("gets a line for each cause, the worst first", async () => {
    const { diagnostics, report } = await compiled();
    expect(summarised(diagnostics, report.causes).map(lineText)).toEqual([
      "warning WARN_MISSING_MEDIA: Streamed files are missing: 4 events are silent, 1 event loses a sound (half). Copy the streamed files along with the banks.",
      expect.stringMatching(/The whole title loses an effect\..*--plugin 0x12340043=/),
      expect.stringMatching(/1 event loses an effect or setting \(dry\).*--plugin 0x56780043=/),
    ]);
    for (const { message, remedy } of diagnostics) expect(message).toContain(remedy);
  });

  test("has each diagnostic's events as data, which the report leaves to the message", async () => {
    const { diagnostics, report } = await compiled();
    const at = diagnostics.findIndex(({ cause }) => cause?.includes("0x56780043"));
    expect(diagnostics[at].events).toEqual(["dry"]);
    expect(report.diagnostics[at].message).toMatch(/ Events: dry\.$/);
    expect(report.diagnostics.filter((each) => "events" in each)).toEqual([]);
  });
});

test("thousands of one warning take one line, and every error is shown", () => {
  const many = (code) => Array.from({ length: 1000 }, (_, n) => diagnostic(code, `Case ${n}.`));
  const lines = summarised([...many("WARN_EMPTY_EVENT"), ...many("ERR_BAD_VALUE")]);
  expect(lines).toHaveLength(1001);
  expect(lines.at(-1)!.message).toBe(
    "Events have no actions, in 1000 cases. The first: Case 0. Give the event an action, or delete it.",
  );
});

test("a summary drops the list of events, and not a name that looks like one", () => {
  const names = [..."jihgfedcba"];
  const one = withEvents(diagnostic("WARN_EMPTY_EVENT", "Folder Events: Old is empty."), names);
  expect(one.message).toMatch(/ Events: a, b, c, d, e, f, g, h and 2 more\.$/);
  expect(summarised([one, one])[0].message).toBe(
    "Events have no actions, in 2 cases. The first: Folder Events: Old is empty. Give the event an action, or delete it.",
  );
});

test("a level for no code is noted with the nearest, and fails no strict build", async () => {
  const warnings = { WARN_MISING_MEDIA: "off" } as const;
  const { diagnostics } = await compile(folderOf(smallTitle()), {
    ...LOSSLESS,
    strict: true,
    warnings,
  });
  expect(diagnostics).toMatchObject([
    { severity: "info", code: "INFO_UNKNOWN_CODE", remedy: "Did you mean WARN_MISSING_MEDIA?" },
  ]);
});

describe("what an override supplies is not reported missing", () => {
  const wav = { "own.wav": levelWav(0.5, 1) };
  const lacking = () => folderOf(without(smallTitle(), /\.wem$/));
  const codesOf = async (...inputs) =>
    (await compile(inputs, LOSSLESS)).diagnostics
      .filter(({ severity }) => severity === "warning")
      .map(({ code }) => code);

  test("a stream, by its ID", async () => {
    expect(await codesOf(lacking())).toEqual(["WARN_MEDIA_PREFETCH_ONLY", "WARN_MISSING_MEDIA"]);
    const [id] = /\d+(?=\.wem)/.exec(Object.keys(smallTitle()).join())!;
    const inputs = [lacking(), saveLibrary({ media: { [id]: "own.wav" } }, wav)];
    expect(await codesOf(...inputs)).toEqual([]);
    expect((await inspect(inputs)).diagnostics).toEqual([]);
  });

  test("a stream whose event is replaced", async () => {
    const sfx = { events: { Theme: ["own"] }, nodes: { own: { type: "sound", mediaId: "own" } } };
    expect(await codesOf(lacking(), saveLibrary({ media: { own: "own.wav" }, sfx }, wav))).toEqual(
      [],
    );
  });

  test("a project's original", async () => {
    const gone = object("Sound", "step", { children: [source("gone", "gone.wav")] });
    const project = folderOf(writeProject([gone, event("walk", "step")]));
    expect(await codesOf(project)).toEqual(["WARN_MISSING_ORIGINAL", "WARN_MISSING_MEDIA"]);
    const [{ object: media }] = (await compile(project)).diagnostics.filter(({ object }) => object);
    expect(await codesOf(project, saveLibrary({ media: { [media!.id]: "own.wav" } }, wav))).toEqual(
      [],
    );
  });

  test("another library's media", async () => {
    const sfx = { events: { go: ["go"] }, nodes: { go: { type: "sound", mediaId: "7" } } };
    const first = saveLibrary({ media: { 7: {} }, sfx });
    expect(await codesOf(first)).toContain("WARN_MISSING_MEDIA");
    expect(await codesOf(first, saveLibrary({ media: { 7: "own.wav" } }, wav))).toEqual([]);
  });
});

test.each([
  ["EROFS", "the disk is read-only"],
  ["ENOSPC", "the disk is full"],
  ["EACCES", "permission is denied"],
])("%s is told in words", (code, words) => {
  const error = Object.assign(new Error(code), { code, syscall: "open" });
  expect(() => blameOutput("sound", error)).toThrow(`sound: cannot be written: ${words}.`);
});
