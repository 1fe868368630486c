import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { nameToId as id } from "../../../../compiler/model/names.ts";
import { readTitle } from "../../../../compiler/read/index.ts";
import { writeTitle, writeWem, type NodeSpec } from "../../../support/bank-writer/index.ts";
import {
  eventNames,
  folderOf,
  level,
  readFolder,
  readMemory,
  refusal,
  smallTitle,
  without,
} from "../../../support/inputs.ts";

const clean = smallTitle();
const samples = level(0.5);
const THEME = id("Theme.wav");
const THEME_FILE = `Media/${THEME}.wem`;
const saying = (code, pattern) => ({ code, message: expect.stringMatching(pattern) });

describe("what is missing", () => {
  test("Init.bnk", async () => {
    const { title, diagnostics } = await readFolder(without(clean, /Init/));
    expect(title.events.size).toBe(3);
    expect(diagnostics).toMatchObject([
      saying("WARN_MISSING_INIT_BANK", /Init.bnk.*Jump, Step, Theme/),
    ]);
  });

  test("a bank that the metadata lists", async () => {
    const { title, diagnostics } = await readFolder(without(clean, /Main/));
    expect(eventNames(title)).toEqual(["Theme"]);
    expect(diagnostics).toMatchObject([
      saying("WARN_MISSING_BANK", /^Main.bnk.*left out: Jump, Step\./),
    ]);
  });

  test.each([
    ["WARN_MEDIA_PREFETCH_ONLY", without(clean, /wem/)],
    ["WARN_MEDIA_TRUNCATED", { ...clean, [THEME_FILE]: clean[THEME_FILE].subarray(0, 50_000) }],
    ["WARN_MEDIA_MALFORMED", { ...clean, [THEME_FILE]: new Uint8Array(100) }],
  ])("the start of a stream never passes for the whole: %s", async (code, files) => {
    const { title, diagnostics } = await readFolder(files);
    expect(title.media.has(THEME)).toBe(false);
    expect(title.unusableMedia).toEqual([{ id: THEME, code }]);
    expect(diagnostics).toMatchObject([saying(code, new RegExp(`${THEME}.wem.*Theme.wav`))]);
  });
});

describe("media", () => {
  test("is kept though no bank refers to it, but a plug-in's is never audio", async () => {
    const wem = writeWem({ samples });
    const effect = { pluginType: 0x7f0003, block: new Uint8Array(4), media: { 77: wem } };
    const files = writeTitle({ events: { a: { samples, effects: [effect] } } });
    const { title, diagnostics } = await readFolder({ ...files, "5.wem": wem, "stray.wem": wem });
    expect([...title.media.keys()]).toEqual([5, id("a.wav")]);
    expect(diagnostics).toContainEqual(
      expect.objectContaining({ code: "WARN_UNIDENTIFIED_MEDIA", file: "stray.wem" }),
    );
  });

  test("on disk is read when needed, and a change meanwhile is an error", async () => {
    const folder = folderOf(clean);
    const [{ audio }] = (await readTitle([folder])).title.media.get(THEME);
    expect((await audio.decode()).channels[0][47_999]).toBe(0.125);
    writeFileSync(join(folder, THEME_FILE), writeWem({ samples }));
    expect((await refusal(audio.decode())).message).toContain("changed while");
  });
});

describe("copies of an object", () => {
  const inBank = (bank, volume, value = 0.5) =>
    writeTitle({ events: { hit: { samples: level(value), volume } }, banks: { [bank]: {} } });

  test("that are equal are one object of both banks", async () => {
    const { title, diagnostics } = await readMemory({
      ...inBank("Zoo", -3),
      ...inBank("Arena", -3),
    });
    expect(title.nodes.get(id("hit")).banks).toEqual(["Arena", "Zoo"]);
    expect(diagnostics).toEqual([]);
  });

  test("that differ are settled by bank name, with a warning naming both", async () => {
    const { title, diagnostics } = await readMemory({
      ...inBank("Zoo", -9, 0.25),
      ...inBank("Arena", -3),
    });
    expect(title.nodes.get(id("hit")).properties.volume).toBe(-3);
    expect((await title.media.get(id("hit.wav"))[0].audio.decode()).channels[0][0]).toBe(0.5);
    expect(diagnostics).toMatchObject(
      ["node", "media"].map((kind) =>
        saying("WARN_CONFLICTING_COPIES", `Arena.bnk and Zoo.bnk.*${kind}`),
      ),
    );
  });

  test("in a stale, renamed file lose to the bank's own file", async () => {
    const { title, diagnostics } = await readMemory({
      ...clean,
      "Main copy.bnk": smallTitle(-9)["Main.bnk"],
    });
    expect(title.nodes.get(id("Jump")).properties.volume).toBe(-3);
    expect(diagnostics.map(({ code }) => code)).toEqual([
      "WARN_BANK_COPIES",
      "WARN_CONFLICTING_COPIES",
    ]);
  });

  test("that list different children are joined", async () => {
    const holding = (name) =>
      writeTitle({
        nodes: [{ kind: "actorMixer", name: "all", children: [{ name, samples }] }],
        banks: { [name]: {} },
      });
    const { title, diagnostics } = await readMemory({ ...holding("a"), ...holding("b") });
    expect(title.nodes.get(id("all"))).toMatchObject({ children: [id("a"), id("b")] });
    expect(diagnostics).toEqual([]);
  });
});

describe("languages", () => {
  const localised = {
    Dothraki: { samples: level(0.5, 100), file: "do.wav", storage: "streamed" as const },
    "English(US)": { samples: level(0.5, 200), file: "en.wav" },
  };
  const files = writeTitle({ events: { hello: { localised }, beep: { samples } } });

  test.each([files, without(files, /xml/)])(
    "make one bank, with a source for each",
    async (input) => {
      const { title, diagnostics } = await readFolder(input);
      const languages = ["English(US)", "Dothraki"];
      expect(title.languages).toEqual(languages);
      expect(title.banks[1]).toEqual({ id: id("Main"), name: "Main", languages });
      expect(title.nodes.get(id("hello"))).toMatchObject({
        source: { media: id("en.wav") },
        sourceByLanguage: {
          Dothraki: { media: id("do.wav") },
          "English(US)": { media: id("en.wav") },
        },
      });
      const languagesOf = (file) => title.media.get(id(file)).map(({ language }) => language);
      expect(["do.wav", "en.wav", "beep.wav"].map(languagesOf)).toEqual([
        ["Dothraki"],
        ["English(US)"],
        [undefined],
      ]);
      expect(diagnostics.filter(({ code }) => code !== "WARN_UNNAMED_EVENTS")).toEqual([]);
    },
  );

  test("can be chosen, and the others are then not missed", async () => {
    const { title, diagnostics } = await readFolder(files, { languages: ["dothraki"] });
    expect(title.languages).toEqual(["Dothraki"]);
    expect(title.media.has(id("en.wav"))).toBe(false);
    expect(diagnostics).toEqual([]);
    expect((await refusal(readFolder(files, { languages: ["Elvish"] }))).message).toMatch(
      /"Elvish".*Dothraki, English\(US\)/,
    );
  });

  test("that lack a bank are reported", async () => {
    const { diagnostics } = await readFolder(without(files, /Dothraki/));
    expect(diagnostics).toMatchObject([saying("WARN_MISSING_BANK", /^Dothraki\/Main.bnk/)]);
  });
});

test("every game sync that an object mentions has an entry, with no Init bank or metadata", async () => {
  const files = writeTitle({
    events: {
      step: {
        kind: "switch",
        group: "floor",
        cases: { wood: { samples } },
        states: { mood: { calm: { volume: -1 } } },
        rtpcs: [
          {
            property: "pitch",
            parameter: "speed",
            points: [
              [0, 0],
              [1, 1],
            ],
          },
        ],
      },
      set: [
        { kind: "setSwitch", group: "floor", value: "ice" },
        { kind: "trigger", trigger: "sting" },
      ],
    },
  });
  const { title } = await readMemory(without(files, /Init|xml/));
  expect(title.switchGroups.get(id("floor")).values).toEqual(
    [id("wood"), id("ice")].sort((a, b) => a - b),
  );
  expect(title.stateGroups.get(id("mood")).values).toEqual([id("calm")]);
  expect([...title.parameters.values()]).toEqual([{ id: id("speed"), defaultValue: 0 }]);
  expect([...title.triggers]).toEqual([id("sting")]);
});

describe("a hierarchy", () => {
  const nested = (names): NodeSpec =>
    names.length === 1
      ? { name: names[0], samples }
      : { kind: "actorMixer", name: names[0], children: [nested(names.slice(1))] };
  const deep = (levels) =>
    writeTitle({ nodes: [nested(Array.from({ length: levels }, (_, index) => `n${index}`))] });

  test("may be 128 deep and no more", async () => {
    expect((await readMemory(deep(128))).title.nodes.size).toBe(128);
    expect(await refusal(readMemory(deep(129)))).toMatchObject(
      saying("ERR_INPUT_LIMIT", /^Main.bnk.*128 levels/),
    );
  });

  test("of nodes may not form a cycle, even across banks", async () => {
    const files = {
      ...writeTitle({ nodes: [nested(["a", "b", "x"])], banks: { One: {} } }),
      ...writeTitle({ nodes: [nested(["b", "a", "y"])], banks: { Two: {} } }),
    };
    expect(await refusal(readMemory(files))).toMatchObject(
      saying("ERR_HIERARCHY_CYCLE", /^One.bnk: its nodes/),
    );
  });

  test("of buses may not form a cycle", async () => {
    const files = writeTitle({ buses: [{ name: "outer", children: [{ name: "inner" }] }] });
    const init = Buffer.from(files["Init.bnk"]);
    const idAndParent = Buffer.from(Uint32Array.of(id("outer"), id("Master Audio Bus")).buffer);
    init.writeUInt32LE(id("inner"), init.indexOf(idAndParent) + 4);
    expect((await refusal(readMemory({ ...files, "Init.bnk": init }))).message).toMatch(
      /buses form a cycle: (outer, inner|inner, outer)/,
    );
  });
});
