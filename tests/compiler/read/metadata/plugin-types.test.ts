import { expect, test } from "vitest";
import { compile } from "../../../../compiler/index.ts";
import { pluginLine } from "../../../../compiler/inspect/mixing.ts";
import { nameToId } from "../../../../compiler/model/names.ts";
import { chunk, f32, join, u32, zeroEnded } from "../../../support/bank-writer/bytes.ts";
import { writeTitle } from "../../../support/bank-writer/index.ts";
import { inputOf } from "../../../support/compiled.ts";
import { bytesOf, readMemory } from "../../../support/inputs.ts";
import { held } from "../../../support/mixing.ts";
import { event, object, sound, writeProject } from "../../../support/wwise-project.ts";

const TYPE = 0xaa1233;
const ID = nameToId("Grit");

function banksWith(pluginType) {
  const files = writeTitle({
    effects: { Grit: { pluginType, block: f32(1) } },
    events: { buzz: { ...held(1, 0.1), effects: ["Grit"] } },
  });
  return Object.fromEntries(Object.entries(files).filter(([path]) => /\.(bnk|wem)$/.test(path)));
}

function withLibraryName(files) {
  const init = Buffer.from(files["Init.bnk"]);
  const at = init.indexOf("INIT");
  const listed = chunk("INIT", [u32(1, TYPE), zeroEnded("AcmeFX")]);
  return { ...files, "Init.bnk": join([init.subarray(0, at), listed, init.subarray(at + 12)]) };
}

async function warningOf(files, options = {}) {
  const { diagnostics } = await compile(inputOf(files), options);
  return diagnostics.find(({ code }) => code === "WARN_UNKNOWN_PLUGIN")?.message;
}

const library = { LibName: "Acme Crusher", LibId: `${TYPE}` };
const soundBank = { Id: `${nameToId("Main")}`, ShortName: "Main" };

test.each([
  [
    "PluginInfo.xml",
    `<PluginInfo><Plugins><Plugin Name="Acme Crusher" ID="${TYPE}"/></Plugins></PluginInfo>`,
  ],
  ["PluginInfo.json", JSON.stringify({ PluginInfo: { PluginLibs: [library] } })],
  [
    "Main.json",
    JSON.stringify({
      SoundBanksInfo: {
        SoundBanks: [
          { ...soundBank, Plugins: { ShareSets: [{ Id: `${ID}`, Name: "Grit", ...library }] } },
        ],
      },
    }),
  ],
  ["Main.txt", `Effect plug-ins\tID\tName\tType\t\t\t\tNotes\n\t${ID}\tGrit\tAcme Crusher\t\t\t\n`],
])("%s names a plug-in that cannot play", async (file, text) => {
  const files = { ...withLibraryName(banksWith(TYPE)), [file]: bytesOf(text) };
  const message = await warningOf(files);
  expect(message).toContain("Acme Crusher");
  expect(message).not.toContain("0x");
  const { title } = await readMemory(files);
  expect(pluginLine(title, "effect", ID).text).toContain("unsupported plug-in Acme Crusher");
});

test("a project names it", async () => {
  const attributes = 'PluginName="Acme Crusher" CompanyID="291" PluginID="170"';
  const it = sound("it", { refs: { Effect0: object("Effect", "Grit", { attributes }) } });
  const files = writeProject([it, event("Play", "it")]);
  expect(await warningOf(files, { platform: "Mac" })).toContain("Acme Crusher");
});

test.each([
  ["a table", banksWith(0xab0003), "Wwise Reflect"],
  ["a built-in definition", banksWith(0x760003), "Wwise RoomVerb"],
  ["the Init bank", withLibraryName(banksWith(TYPE)), "AcmeFX"],
  ["nothing but its ID", banksWith(TYPE), "0x00aa1233"],
])("with no metadata, %s names it", async (_, files, name) => {
  expect(await warningOf(files)).toContain(name);
});

test("its name maps it, and is offered in a command only where a shell would leave it alone", async () => {
  const files = banksWith(0xab0003);
  expect(await warningOf(files)).toContain('--plugin "Wwise Reflect=MODULE#EXPORT"');
  const plugins = { "wwise reflect": { from: "../mine.js", export: "reflect" } };
  expect(await warningOf(files, { plugins })).toBeUndefined();

  const odd = { PluginInfo: { PluginLibs: [{ ...library, LibName: "A $B=C" }] } };
  const oddly = { ...banksWith(TYPE), "PluginInfo.json": bytesOf(JSON.stringify(odd)) };
  expect(await warningOf(oddly)).toMatch(/A \$B=C.*--plugin 0x00aa1233=/);
});
