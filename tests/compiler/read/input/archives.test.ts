import { join } from "node:path";
import fc from "fast-check";
import { zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { inventoryOf } from "../../../../compiler/inspect/inventory.ts";
import { nameToId } from "../../../../compiler/model/names.ts";
import { readTitle } from "../../../../compiler/read/index.ts";
import { writeWem } from "../../../support/bank-writer/index.ts";
import {
  bytesOf,
  eventNames,
  folderOf,
  level,
  readFolder,
  readMemory,
  refusal,
  renamed,
  SMALL_EVENTS,
  smallTitle,
  under,
  writePackage,
} from "../../../support/inputs.ts";
import { damaged, expectTitleOrRefusal } from "../../../support/damage.ts";

const clean = smallTitle();
const mtime = new Date(2020, 0);
const zipOf = (files) => zipSync(files, { mtime });
const readZip = (bytes) => readTitle([{ path: "banks.zip", bytes }]);
const banks = ["Init", "Main", "Music"].map((name) => ({
  id: nameToId(name),
  bytes: clean[`${name}.bnk`],
}));
const streamed = [
  { id: nameToId("Theme.wav"), bytes: clean[`Media/${nameToId("Theme.wav")}.wem`] },
];

/** Overwrites a field of the first entry in a zip's directory. */
function withField(zip, offset, value) {
  const copy = Buffer.from(zip);
  copy.writeUInt32LE(value, copy.indexOf("PK\x01\x02") + offset);
  return copy;
}

describe("a zip", () => {
  test.each([
    ["flat", zipOf(clean)],
    ["stored", zipSync(clean, { level: 0 })],
    ["from macOS", zipOf({ ...under("Web", clean), "__MACOSX/Web/._Main.bnk": bytesOf("x") })],
    ["with backslashes", zipOf(renamed(under("Web", clean), (path) => path.replaceAll("/", "\\")))],
  ])("%s gives what the folder gives", async (_, bytes) => {
    const { title } = await readTitle([join(folderOf({ "Banks.ZIP": bytes }), "Banks.ZIP")]);
    expect(inventoryOf(title)).toEqual(inventoryOf((await readFolder(clean)).title));
  });

  test.each(["../evil.bnk", "a/../../evil.sh", "/etc/evil", "C:\\evil", "..\\evil"])(
    "naming %s is refused",
    async (path) => {
      expect((await refusal(readZip(zipOf({ ...clean, [path]: bytesOf("x") })))).code).toBe(
        "ERR_UNSAFE_ZIP",
      );
    },
  );

  test("that expands hugely is refused, whether or not it admits it", async () => {
    const zip = zipOf({ "Big.bnk": new Uint8Array(2 ** 20) });
    expect((await refusal(readZip(withField(zip, 24, 2 ** 31)))).message).toMatch(
      /^banks.zip: expands to 2048 MiB.*100 times/,
    );
    expect((await refusal(readZip(withField(zip, 24, 100)))).message).toMatch(
      /Big.bnk.*past its stated size/,
    );
  });

  test("with absurdly deep folders is refused", async () => {
    const { message } = await refusal(readZip(zipOf(under("d/".repeat(30_000) + "d", clean))));
    expect(message).toBe("banks.zip: exceeds the limit of 32 nested folders");
  });

  test("that is damaged or cut short is refused", async () => {
    const zip = zipOf(clean);
    expect((await refusal(readZip(withField(zip, 16, 1)))).message).toMatch(/Init.bnk.*checksum/);
    expect((await refusal(readZip(zip.subarray(0, 500)))).message).toContain("truncated");
  });

  test("with any damage gives a title or a refusal", async () => {
    await fc.assert(
      fc.asyncProperty(damaged(zipOf(clean)), (bytes) => expectTitleOrRefusal(readZip(bytes))),
      { seed: 1, numRuns: 300 },
    );
  });
});

describe("a package", () => {
  test("gives its banks and streamed media", async () => {
    const { title, diagnostics } = await readFolder({
      "All.pck": writePackage(banks, streamed),
      "SoundbanksInfo.xml": clean["SoundbanksInfo.xml"],
    });
    expect(eventNames(title)).toEqual(SMALL_EVENTS);
    expect(title.media.get(streamed[0].id)[0].audio.shape.frames).toBe(48_000);
    expect(diagnostics).toEqual([]);
  });

  test.each(["utf16le", "utf8"] as const)("names its languages in %s", async (encoding) => {
    const media = [1, 2].map((language) => ({
      id: 9,
      language,
      bytes: writeWem({ samples: level(0.5, language) }),
    }));
    const { title } = await readMemory({
      "Voices.pck": writePackage([], media, ["sfx", "klingon", "english(us)"], encoding),
    });
    const found = title.media.get(9).map(({ language, audio }) => [language, audio.shape.frames]);
    expect(found).toEqual([
      ["English(US)", 2],
      ["klingon", 1],
    ]);
  });

  test("that is cut short, or claims too much, is refused", async () => {
    const pck = Buffer.from(writePackage(banks, streamed));
    expect((await refusal(readMemory({ "All.pck": pck.subarray(0, 2000) }))).message).toMatch(
      /^All.pck: is truncated/,
    );
    pck.writeUInt32LE(2 ** 31, 28 + pck.readUInt32LE(12));
    expect((await refusal(readMemory({ "All.pck": pck }))).message).toContain(
      "claims 2147483648 entries",
    );
  });

  test("with any damage gives a title or a refusal", async () => {
    const packages = fc.oneof(
      damaged(writePackage(banks, []), 140),
      damaged(writePackage(banks, [])),
    );
    await fc.assert(
      fc.asyncProperty(packages, (bytes) => expectTitleOrRefusal(readMemory({ "All.pck": bytes }))),
      { seed: 2, numRuns: 600 },
    );
  });
});
