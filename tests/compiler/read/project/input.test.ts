import { join } from "node:path";
import { zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { nameToId } from "../../../../compiler/model/names.ts";
import { readTitle } from "../../../../compiler/read/index.ts";
import {
  bytesOf,
  editText,
  eventNames,
  folderOf,
  readFolder,
  readMemory,
  refusal,
  SMALL_EVENTS,
  smallTitle,
  under,
  without,
} from "../../../support/inputs.ts";
import {
  element,
  event,
  link,
  object,
  properties,
  shortId,
  sound,
  source,
  wav,
  workUnit,
  writeProject,
} from "../../../support/wwise-project.ts";

const bell = writeProject([sound("bell"), event("Ring", "bell")]);
const WORK = "Containers/Work.wwu";
const warnings = ({ diagnostics }) => diagnostics.filter(({ severity }) => severity === "warning");
const banksOf = ({ title }) =>
  Object.fromEntries(
    eventNames(title).map((name) => [name, title.events.get(nameToId(name)).banks]),
  );

describe("a project is the input", () => {
  test.each([
    ["by its .wproj", () => readTitle([join(folderOf(bell), "Game.wproj")])],
    ["as a folder with no banks", () => readFolder(under("Audio", bell))],
    ["in memory", () => readMemory(bell)],
    [
      "in a zip",
      () => readTitle([{ path: "a.zip", bytes: zipSync(under("Audio", bell), { level: 0 }) }]),
    ],
  ])("%s", async (_, read) => {
    const result = await read();
    expect(eventNames(result.title)).toEqual(["Ring"]);
    expect([...result.title.media.values()].flat()).toMatchObject([
      { file: "Originals/SFX/tone.wav" },
    ]);
    expect(warnings(result)).toEqual([]);
  });

  test("unless its folder has banks, and the folder is what is named", async () => {
    const folder = folderOf({ ...bell, ...under("GeneratedSoundBanks/Web", smallTitle()) });
    expect(eventNames((await readTitle([folder])).title)).toEqual(SMALL_EVENTS);
    expect(eventNames((await readTitle([join(folder, "Game.wproj")])).title)).toEqual(["Ring"]);
  });
});

test.each([readFolder, readMemory])(
  "paths from Windows and macOS find their files (%#)",
  async (read) => {
    const objects = [
      sound("bell", { children: [source("a", "CAFÉ\\Ding.WAV")] }),
      event("Ring", "bell"),
    ];
    const files = { "audio/sfx/cafe\u0301/ding.wav": wav([0.25]) };
    const more = element(
      "MiscSettings",
      '<MiscSettingEntry Name="Originals"><![CDATA[Audio\\]]></MiscSettingEntry>',
    );
    const { title } = await read(writeProject(objects, { files, more }));
    expect([...title.media.values()][0][0].audio.shape.frames).toBe(1);
  },
);

test("values and exclusions follow the platform", async () => {
  const files = writeProject([
    object("BlendContainer", "both", {
      values: { Volume: { Windows: -3, Mac: -9 } },
      children: [
        sound("a"),
        object("Folder", "f", {
          values: { Inclusion: { Windows: true, Mac: false } },
          children: [sound("b")],
        }),
      ],
    }),
    event("Play", "both", "b"),
  ]);
  const windows = await readMemory(files);
  expect(windows.diagnostics).toMatchObject([{ code: "INFO_PLATFORM_CHOSEN", message: /Windows/ }]);
  expect(windows.title.nodes.get(shortId("b")).parent).toBe(shortId("both"));
  expect(windows.title.nodes.get(shortId("both")).properties).toEqual({ volume: -3 });
  const { title } = await readMemory(files, { platform: "mac" });
  expect(title.nodes.get(shortId("both"))).toMatchObject({
    properties: { volume: -9 },
    children: [shortId("a")],
  });
  expect(title.events.get(nameToId("Play")).actions).toHaveLength(1);
  expect((await refusal(readMemory(files, { platform: "PS5" }))).message).toContain("Mac, Windows");
});

test("an absent property has the project's own default", async () => {
  const list = `<SharedPropertyList ClassName="Sound" PluginType="0">${properties({ Volume: -4 })}</SharedPropertyList>`;
  const objects = [sound("a"), sound("b", { values: { Volume: 0 } }), event("Play", "a", "b")];
  const { title } = await readMemory(
    writeProject(objects, { more: element("SharedValues", list) }),
  );
  expect(["a", "b"].map((name) => title.nodes.get(shortId(name)).properties)).toEqual([
    { volume: -4 },
    {},
  ]);
});

test("a nested work unit hangs where its parent's file says", async () => {
  const mixer = object("ActorMixer", "all", {
    children: [link("Inner", "WorkUnit", 'PersistMode="Reference"')],
  });
  const files = { "Containers/Inner.wwu": workUnit("Inner", [sound("bell")], "Nested") };
  const { title } = await readMemory(writeProject([mixer, event("Ring", "bell")], { files }));
  expect(title.nodes.get(shortId("bell")).parent).toBe(shortId("all"));
  expect(title.descriptions.get(`node:${shortId("bell")}`).path).toBe(
    "\\Containers\\Work\\all\\Inner\\bell",
  );
});

test("each language has its recording, or the reference language's", async () => {
  const children = [
    source("en", "hi.wav", { language: "English(US)" }),
    source("fr", "hi.wav", { language: "French" }),
  ];
  const files = {
    "Originals/Voices/English(US)/hi.wav": wav([0.5]),
    "Originals/Voices/French/hi.wav": wav([0.5, 0.5]),
  };
  const { title } = await readMemory(
    writeProject([sound("hi", { children }), event("Greet", "hi")], { files }),
  );
  expect(title.languages).toEqual(["English(US)", "French", "German"]);
  const frames = Object.entries(title.nodes.get(shortId("hi")).sourceByLanguage).map(
    ([language, { media }]) =>
      title.media.get(media).find((copy) => copy.language === language).audio.shape.frames,
  );
  expect(frames).toEqual([1, 2, 1]);
});

test("a language's source keeps its own gain", async () => {
  const voice = (name, language, VolumeOffset) =>
    source(name, "../../SFX/tone.wav", { language, values: { VolumeOffset } });
  const files = writeProject([
    sound("hi", { children: [voice("en", "English(US)", -2), voice("fr", "French", -6)] }),
    event("Greet", "hi"),
  ]);
  const { nodes, media } = (await readMemory(files)).title;
  const { properties, sourceByLanguage } = nodes.get(shortId("hi"));
  expect(
    properties.makeUpGain + media.get(sourceByLanguage.French.media)[0].audio.shape.gains.downmix,
  ).toBe(-6);
});

describe("banks", () => {
  const bank = (name, included, excluded = []) =>
    object("SoundBank", name, {
      more:
        element("ObjectInclusionList", ...included) +
        element("ObjectExclusionList", ...excluded.map((each) => link(each))),
    });
  const objects = [
    sound("bell"),
    sound("gong"),
    object("Folder", "Doors", { children: [event("Open", "gong"), event("Shut", "gong")] }),
    event("Ring", "bell"),
    event("Chain", { values: { ActionType: 41 }, refs: { Target: "Ring" } }),
    event("Loose", "gong"),
    bank("House", [link("Doors"), link("Chain")], ["Shut"]),
    bank("Bells", [
      link("bell", "ObjectRef", 'Filter="7"'),
      link("Loose", "ObjectRef", 'Filter="6"'),
    ]),
  ];
  const listed = { Chain: ["House"], Open: ["House"], Ring: ["Bells", "House"] };

  test("follow the SoundBanks, and then the work units", async () => {
    const result = await readMemory(writeProject(objects));
    expect(banksOf(result)).toEqual({ ...listed, Loose: ["Work"], Shut: ["Work"] });
    expect(result.title.banks).toContainEqual({
      id: nameToId("House"),
      name: "House",
      languages: [],
    });
  });

  test("are one for each other event, where the project defines them automatically", async () => {
    const result = await readMemory(
      writeProject([...objects, object("AuxBus", "Cave")], {
        values: { AutoSoundBankEnabled: true },
      }),
    );
    expect(banksOf(result)).toEqual({ ...listed, Loose: ["Loose"], Shut: ["Shut"] });
    expect(result.title.banks.map(({ name }) => name)).toContain("Cave");
  });
});

describe("a fault names its file and object", () => {
  const edited = (from, to) => editText(bell, WORK, (text) => text.replace(from, to));

  test.each([
    [
      "WARN_MISSING_ORIGINAL",
      without(bell, /tone/),
      /Work.wwu: Sound "bell" needs Originals\/SFX\/tone.wav/,
    ],
    [
      "WARN_BROKEN_REFERENCE",
      writeProject([event("Ring", "gone")]),
      /Work.wwu: Action "Ring 0" refers to "gone"/,
    ],
    [
      "WARN_WORK_UNIT_COPIES",
      { ...bell, "Containers/A copy.wwu": bell[WORK] },
      /A copy.wwu: .* also in Containers\/Work.wwu/,
    ],
    [
      "WARN_SETTING_IGNORED",
      writeProject([
        sound("bell", { values: { Wobble: 3, "Studio:Owner": 1, Color: 2 } }),
        event("Ring", "bell"),
      ]),
      /Work.wwu: Sound "bell" plays without its Wobble/,
    ],
    [
      "WARN_SETTING_IGNORED",
      writeProject([object("Hologram", "bell"), event("Ring", "bell")]),
      /Hologram "bell"/,
    ],
  ])("%s", async (code, files, message) => {
    expect(warnings(await readMemory(files))).toEqual([
      expect.objectContaining({ code, message: expect.stringMatching(message) }),
    ]);
  });

  test.each([
    [
      "ERR_LFS_POINTER",
      {
        ...bell,
        "Originals/SFX/tone.wav": bytesOf("version https://git-lfs.github.com/spec/v1\n"),
      },
      /tone.wav: .*Sound "bell"/,
    ],
    [
      "ERR_BAD_MEDIA",
      { ...bell, "Originals/SFX/tone.wav": bytesOf("Not a sound at all") },
      /tone.wav: .*Sound "bell"/,
    ],
    [
      "ERR_MERGE_CONFLICT",
      edited(/(<Sound .*\n)/, "$1<<<<<<< HEAD\r\n=======\n>>>>>>> main\n"),
      /Work.wwu: .* line \d+, in or after Sound "bell"/,
    ],
    ["ERR_BAD_PROJECT", edited("</Objects></WwiseDocument>", ""), /Work.wwu: it is truncated/],
    [
      "ERR_BAD_PROJECT",
      writeProject([sound("bell", { values: { Volume: "-3,5" } }), event("Ring", "bell")]),
      /Sound "bell" has "-3,5" as its Volume/,
    ],
    ["ERR_BAD_PROJECT", without(bell, /wwu/), /Game.wproj: has no work units/],
    ["ERR_PROJECT_VERSION", writeProject([], { schema: 70 }), /Game.wproj: .*2017.1/],
  ])("%s", async (code, files, message) => {
    expect(await refusal(readMemory(files))).toMatchObject({
      code,
      message: expect.stringMatching(message),
    });
  });
});

describe("media that banks lack", async () => {
  const banks = without(smallTitle(), /\.wem$/);
  const { title: whole } = await readMemory(smallTitle());
  const { node } = whole.events.get(nameToId("Theme")).actions[0];
  const { media } = whole.nodes.get(node).source;
  const project = editText(writeProject([sound("theme")]), WORK, (text) =>
    text.replace(`${shortId("theme")}`, node),
  );

  test("is made from the original, which is said once", async () => {
    const { title, diagnostics } = await readFolder(banks, { project: folderOf(project) });
    expect((await title.media.get(media)[0].audio.decode()).channels[0][100]).toBe(0.5);
    expect(title.unusableMedia).toEqual([]);
    expect(diagnostics).toMatchObject([
      { code: "INFO_MEDIA_FROM_ORIGINALS", message: expect.stringContaining("tone.wav") },
    ]);
  });

  test("stays missing where the original is only a pointer, and the banks still compile", async () => {
    const broken = { ...project, "Originals/SFX/tone.wav": bytesOf("version https://git-lfs") };
    const { diagnostics } = await readFolder(banks, { project: folderOf(broken) });
    expect(diagnostics.map(({ code }) => code)).toEqual([
      "WARN_MEDIA_PREFETCH_ONLY",
      "WARN_UNUSABLE_ORIGINAL",
    ]);
  });
});
