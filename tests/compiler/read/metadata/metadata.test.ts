import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { inventoryOf } from "../../../../compiler/inspect/inventory.ts";
import { descriptionKey, nameToId as id } from "../../../../compiler/model/names.ts";
import { readTitle } from "../../../../compiler/read/index.ts";
import { writeTitle } from "../../../support/bank-writer/index.ts";
import { damaged, expectTitleOrRefusal } from "../../../support/damage.ts";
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

const clean = smallTitle();
const INFO = "SoundbanksInfo.xml";
const bare = without(clean, /xml/);
const named = (name, more = {}) => ({ Id: `${id(name)}`, Name: name, ...more });
const row = (name, ...cells) => ["", id(name), name, ...cells].join("\t");
const constant = (name) =>
  `static const AkUniqueID ${name.toUpperCase().replace(" ", "_")} = ${id(name)}U;`;

const json = JSON.stringify({
  SoundBanksInfo: {
    SoundBanks: [
      {
        Id: `${id("Main")}`,
        ShortName: "Main",
        Events: SMALL_EVENTS.map((name) => named(name, { ObjectPath: `\\Events\\${name}` })),
        StateGroups: [named("Mood", { States: [named("Calm")] }), named("Calm", { States: [] })],
      },
    ],
  },
});
const listing = [
  "Event\tID\tName\t\t\tWwise Object Path\tNotes",
  ...SMALL_EVENTS.map((name) => row(name, "", "", `\\Work\\${name}`, `About ${name}`)),
  "",
  "State\tID\tName\tState Group\t\t\tNotes",
  row("Calm", "Mood", "", "", ""),
  "",
  "State Group\tID\tName\t\t\tWwise Object Path\tNotes",
  row("Mood", "", "", "\\Work\\Mood", ""),
  "",
  "In Memory Audio\tID\tName\tAudio source file\t\tWwise Object Path\tNotes\tData Size",
  `\t${id("Jump.wav")}\tleap\tC:\\Users\\me\\.cache\\leap_0A.wem\t\t\\Sounds\\Leap\t\t960`,
].join("\r\n");
const header = `// Generated {
namespace AK {
  namespace EVENTS { ${SMALL_EVENTS.map(constant).join("\n")} } // namespace EVENTS
  namespace STATES { namespace MOOD {
    static const AkUniqueID GROUP = ${id("Mood")}U;
    namespace STATE { ${constant("Calm")} }
  } }
  namespace BUSSES { ${constant("World Sounds")} }
}`;
const workUnit = (attributes, children) =>
  bytesOf(
    `<WwiseDocument><Objects><WorkUnit ${attributes}><ChildrenList>${children}</ChildrenList></WorkUnit></Objects></WwiseDocument>`,
  );
const project = {
  "Game.wproj": bytesOf("<WwiseDocument/>"),
  "Game Parameters/Work.wwu": workUnit(
    'Name="Work"',
    '<GameParameter Name="Speed"><PropertyList><Property Name="Min" Value="-20"/></PropertyList></GameParameter>',
  ),
  "Containers/Top.wwu": workUnit(
    'Name="Top"',
    '<WorkUnit Name="Inner" ID="{1}" PersistMode="Reference"/>',
  ),
  "Containers/Inner.wwu": workUnit(
    'Name="Inner" ID="{1}" PersistMode="Nested"',
    `<Sound Name="Leap" ShortID="${id("Jump")}"><Comment>Caf&#233; &amp; bar</Comment></Sound>`,
  ),
};

describe("names", () => {
  test.each([
    ["SoundbanksInfo.json", `\ufeff${json}`],
    ["Main.json", json],
    ["Main.txt", `\ufeff${listing}`],
  ])("come from %s alone", async (path, text) => {
    const { title, diagnostics } = await readFolder({ ...bare, [path]: bytesOf(text) });
    expect(eventNames(title)).toEqual(SMALL_EVENTS);
    expect(inventoryOf(title).stateGroups).toMatchObject([
      { name: "Mood", values: [{ name: "Calm" }] },
    ]);
    expect(diagnostics).toEqual([]);
  });

  test.each([
    [
      "Main.json",
      json.replace(
        '"StateGroups"',
        '"GameParameters":[{"Id":"129","Name":"MIDI note velocity"}],$&',
      ),
    ],
    [
      "Main.txt",
      `${listing}\r\n\r\nGame Parameter\tID\tName\t\t\tNotes\r\n\t129\tMIDI note velocity\t\t\t`,
    ],
  ])("of MIDI controllers in %s make no parameter and no mismatch", async (path, text) => {
    const { title, diagnostics } = await readFolder({ ...bare, [path]: bytesOf(text) });
    expect(title.parameters.has(129)).toBe(false);
    expect(diagnostics).toEqual([]);
  });

  test("come from Wwise_IDs.h above the platform's folder, in its upper case", async () => {
    const { title } = await readFolder({ ...under("Web", bare), "Wwise_IDs.h": bytesOf(header) });
    const { stateGroups, buses } = inventoryOf(title);
    expect(eventNames(title)).toEqual(["JUMP", "STEP", "THEME"]);
    expect(stateGroups).toMatchObject([{ name: "MOOD", values: [{ name: "CALM" }] }]);
    expect(buses.map(({ name }) => name)).toContain("WORLD SOUNDS");
  });

  test("come from a word list, and the rest from IDs", async () => {
    const words = join(
      folderOf({ "words.txt": bytesOf("\ufeffJump\r\nunused, Floor\r\n Wood \r\n") }),
      "words.txt",
    );
    const { title, diagnostics } = await readFolder(bare, { names: [words] });
    expect(eventNames(title)).toEqual(
      ["Jump", `event_${id("Step")}`, `event_${id("Theme")}`].sort(),
    );
    expect(inventoryOf(title).switchGroups).toMatchObject([
      { name: "Floor", values: [{ name: "Wood" }] },
    ]);
    expect(diagnostics).toMatchObject([
      { code: "WARN_UNNAMED_EVENTS", message: expect.stringMatching(/^2 of 3/) },
    ]);
  });

  test("that do not hash to their IDs are kept, with a warning", async () => {
    const { title, diagnostics } = await readFolder(
      editText(clean, INFO, (text) => text.replace('Name="Jump"', 'Name="Saut &quot;é&quot; */"')),
    );
    expect(eventNames(title)).toContain('Saut "é" */');
    expect(diagnostics).toMatchObject([{ code: "WARN_NAME_MISMATCH", file: INFO }]);
  });
});

test("an external source is known by its cookie", async () => {
  const source = `<ExternalSources><ExternalSource Cookie="${id("slot")}" Name="slot"/></ExternalSources>`;
  const { title } = await readFolder(
    editText(clean, INFO, (text) => text.replace("<Events>", `${source}<Events>`)),
  );
  expect(title.descriptions.get(descriptionKey("externalSource", id("slot")))).toEqual({
    name: "slot",
  });
});

test("a listing gives paths and notes, and never its author's folders", async () => {
  const { descriptions } = (await readFolder({ ...bare, "Main.txt": bytesOf(listing) })).title;
  expect(descriptions.get(descriptionKey("event", id("Jump")))).toEqual({
    name: "Jump",
    path: "\\Work\\Jump",
    notes: "About Jump",
  });
  expect(descriptions.get(descriptionKey("node", id("Jump")))).toEqual({
    name: "Leap",
    path: "\\Sounds\\Leap",
  });
  expect(JSON.stringify([...descriptions])).not.toContain("Users");
});

describe("the Wwise project", () => {
  const whole = { ...project, ...under("GeneratedSoundBanks/Web", clean) };

  test.each([
    ["given", () => readFolder(clean, { project: join(folderOf(project), "Game.wproj") })],
    ["in the input", () => readFolder(whole)],
    ["around the input", () => readTitle([join(folderOf(whole), "GeneratedSoundBanks", "Web")])],
  ])("%s adds ranges, paths and notes", async (_, read) => {
    const { parameters, descriptions } = (await read()).title;
    expect(parameters.get(id("Speed"))).toMatchObject({
      defaultValue: 5,
      range: { min: -20, max: 100 },
    });
    expect(descriptions.get(descriptionKey("node", id("Jump")))).toEqual({
      name: "Leap",
      path: "\\Containers\\Top\\Inner\\Leap",
      notes: "Café & bar",
    });
  });

  test("must be one", async () => {
    expect((await refusal(readFolder(clean, { project: folderOf() }))).code).toBe("ERR_NO_PROJECT");
  });
});

describe("broken metadata", () => {
  test.each([
    [/truncated/, clean[INFO].subarray(0, 700)],
    [/empty/, new Uint8Array()],
    [/UTF-8/, Buffer.from(new TextDecoder().decode(clean[INFO]), "utf16le")],
    [/entities/, bytesOf('<!DOCTYPE a [<!ENTITY b "c">]><SoundBanksInfo>&b;</SoundBanksInfo>')],
    [
      /nested/i,
      bytesOf(`<SoundBanksInfo>${"<a>".repeat(5000)}${"</a>".repeat(5000)}</SoundBanksInfo>`),
    ],
  ])("%s is an error only where events would lose their names", async (cause, bytes) => {
    const files = { ...clean, [INFO]: bytes };
    expect(await refusal(readFolder(files))).toMatchObject({
      code: "ERR_BAD_METADATA",
      message: expect.stringMatching(cause),
    });
    const { diagnostics } = await readFolder({ ...files, "Main.txt": bytesOf(listing) });
    expect(diagnostics).toMatchObject([{ code: "WARN_BAD_METADATA", file: INFO }]);
  });

  test.each(
    Object.entries({
      [INFO]: clean[INFO],
      "Main.json": bytesOf(json),
      "Main.txt": bytesOf(listing),
      "Wwise_IDs.h": bytesOf(header),
      ...project,
    }),
  )("any damage to %s gives a title or a refusal", async (path, whole) => {
    const read = (bytes) => readMemory({ ...bare, ...project, [path]: bytes });
    await fc.assert(
      fc.asyncProperty(damaged(whole), (bytes) => expectTitleOrRefusal(read(bytes))),
      { seed: 3, numRuns: 100 },
    );
  });
});

test("an acoustic texture is no game parameter, though Init.txt lists it as one", async () => {
  const rows = ["Brick", "Speed"].map((name) => `\t${id(name)}\t${name}\t\t\t\t\n`);
  const { title } = await readMemory({
    ...writeTitle({
      settings: { textures: ["Brick"] },
      events: { hum: { samples: new Float32Array(8) } },
    }),
    "Init.txt": bytesOf(`Game Parameter\tID\tName\t\t\tWwise Object Path\tNotes\n${rows.join("")}`),
  });
  expect([...title.parameters.keys()]).toEqual([id("Speed")]);
});
