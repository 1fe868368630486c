import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { inventoryOf } from "../../../../compiler/inspect/inventory.ts";
import { readTitle } from "../../../../compiler/read/index.ts";
import { writeTitle } from "../../../support/bank-writer/index.ts";
import {
  bytesOf,
  editText,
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
  without,
} from "../../../support/inputs.ts";

const clean = smallTitle();
const INFO = "SoundbanksInfo.xml";
const appleDouble = Uint8Array.of(0, 5, 22, 7, 0, 2, 0, 0);
const forPlatform = (name, base = name) =>
  editText(writeTitle({ events: { [`on_${name}`]: { samples: level(0.5) } } }), INFO, (text) =>
    text.replace('Platform="Web" BasePlatform="Web"', `Platform="${name}" BasePlatform="${base}"`),
  );

const UNTIDY = {
  "upper-case extensions": renamed(clean, (path) =>
    path.replace(/\.\w+$/, (end) => end.toUpperCase()),
  ),
  "a byte-order mark and CRLF": editText(
    clean,
    INFO,
    (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`,
  ),
  "macOS litter": { ...clean, "._Main.bnk": appleDouble, ".DS_Store": appleDouble },
  "an identical copy of a bank": { ...clean, "Main copy.bnk": clean["Main.bnk"] },
  "unrelated files": { ...clean, "package.json": bytesOf("{"), "README.txt": bytesOf("Hello") },
  "GeneratedSoundBanks with one platform": under("Web", clean),
  "the project folder": {
    ...under("GeneratedSoundBanks/Mac", clean),
    "Game.wproj": bytesOf("<WwiseDocument/>"),
    ".cache/Mac/SFX/1.wem": appleDouble,
  },
  "streamed media beside the banks": renamed(clean, (path) => path.replace("Media/", "")),
  "streamed media in numbered subfolders": renamed(clean, (path) =>
    path.replace("Media/", "Media/12/"),
  ),
};

test.each(Object.entries(UNTIDY))("%s gives what the clean folder gives", async (_, files) => {
  const { title, diagnostics } = await readFolder(files);
  expect(eventNames(title)).toEqual(SMALL_EVENTS);
  expect(title.banks.map(({ name }) => name)).toEqual(["Init", "Main", "Music"]);
  expect(title.media.size).toBe(3);
  expect(diagnostics).toEqual([]);
});

test("the result depends on neither the folder's place nor the order of its files", async () => {
  const files = { ...without(clean, /Init|wem/), "Old/Main.bnk": smallTitle(-9)["Main.bnk"] };
  const reversed = Object.fromEntries(Object.entries(under("C:\\game\\audio", files)).reverse());
  const results = [
    await readFolder(files),
    await readFolder(under("a/Web", files)),
    await readMemory(reversed),
  ];
  const [first, ...others] = results.map(({ title, diagnostics }) => [
    inventoryOf(title),
    [...title.nodes],
    diagnostics,
  ]);
  expect(results[0].diagnostics).toHaveLength(4);
  expect(others).toEqual([first, first]);
});

test("banks named one by one bring their names and streamed media, and nothing else", async () => {
  const folder = folderOf({
    ...clean,
    "Media/7.wem": clean[Object.keys(clean).find((path) => path.endsWith(".wem"))],
  });
  const { title, diagnostics, inputPaths } = await readTitle([
    join(folder, "Music.bnk"),
    join(folder, "Init.bnk"),
  ]);
  expect(eventNames(title)).toEqual(["Theme"]);
  expect([...title.media.values()].map(([{ audio }]) => audio.shape.frames)).toEqual([48_000]);
  expect(diagnostics).toEqual([]);
  expect(inputPaths).toContain(join(folder, INFO));
  expect(inputPaths).not.toContain(join(folder, "Main.bnk"));
});

test("a link back to a parent folder is entered once", async () => {
  const folder = folderOf(clean);
  symlinkSync(folder, join(folder, "Media", "loop"), "junction");
  expect(eventNames((await readTitle([folder])).title)).toEqual(SMALL_EVENTS);
});

describe("several platforms", () => {
  const desktop = {
    ...under("Windows", forPlatform("Windows")),
    ...under("Mac", forPlatform("Mac")),
  };

  test.each(["Web", "Browser"])("%s is used, and that is said", async (name) => {
    const { title, diagnostics } = await readFolder({
      ...desktop,
      ...under(name, forPlatform(name, "Web")),
    });
    expect(eventNames(title)).toEqual([`on_${name}`]);
    expect(diagnostics).toMatchObject([
      { code: "INFO_PLATFORM_CHOSEN", message: expect.stringContaining("Web") },
    ]);
  });

  test.each([desktop, without(desktop, /xml|Init/)])(
    "without Web they are listed",
    async (files) => {
      expect((await refusal(readFolder(files))).message).toMatch(
        /--platform with one of: Mac, Windows$/,
      );
    },
  );

  test("each that is listed has a name of its own, which chooses it", async () => {
    const files = {
      ...desktop,
      ...forPlatform("Windows"),
      ...under("Old/Mac", forPlatform("Mac")),
    };
    const { message } = await refusal(readFolder(files));
    const choices = message.split("one of: ")[1].split(", ");
    expect(choices).toEqual(["Mac", "Old/Mac", "Windows", "./"]);
    const folder = folderOf(files);
    for (const platform of choices) {
      const { inputPaths } = await readTitle([folder], { platform });
      expect(inputPaths.filter((path) => path.endsWith("Init.bnk"))).toEqual([
        join(folder, platform, "Init.bnk"),
      ]);
    }
  });

  test("one is chosen by name, in any case", async () => {
    expect(eventNames((await readFolder(desktop, { platform: "mac" })).title)).toEqual(["on_Mac"]);
    expect((await refusal(readFolder(desktop, { platform: "PS5" }))).message).toContain(
      'no platform "PS5"',
    );
    expect((await refusal(readFolder(clean, { platform: "Mac" }))).message).toMatch(/one of: Web$/);
  });
});

describe("unusable input", () => {
  const main = clean["Main.bnk"];
  const patched = (at, ...bytes) =>
    Uint8Array.from(main, (byte, index) => bytes[index - at] ?? byte);
  const pointer = bytesOf("version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n");

  test.each([
    ["Main.bnk", /Git LFS pointer/, pointer],
    ["Media/5.wem", /Git LFS pointer/, pointer],
    ["Main.bnk", /truncated|cut/, main.subarray(0, main.length - 30)],
    ["Main.bnk", /scrambled/, patched(8, 0x3c, 0x9a, 0x71, 0xe4)],
    ["Main.bnk", /124.*125 to 174/, patched(8, 124)],
    ["Main.bnk", /175.*125 to 174/, patched(8, 175)],
    ["Main.bnk", /big-endian.*125 to 174/, patched(4, 0, 0, 0, main[4], 0, 0, 0, 150)],
    [
      "Main.bnk",
      /limit|claims/,
      patched(Buffer.from(main).lastIndexOf("HIRC") + 8, 255, 255, 255, 127),
    ],
  ])("%s: %s", async (path, cause, bytes) => {
    const folder = folderOf(under("Web", { ...clean, [path]: bytes }));
    const { message } = await refusal(readTitle([folder]));
    expect(message).toContain(`${join(folder, "Web", path)}: `);
    expect(message).toMatch(cause);
  });

  test("every bad bank is named in one run", async () => {
    const files = { ...clean, "Main.bnk": pointer, "Music.bnk": new Uint8Array() };
    await expect(readFolder(files)).rejects.toThrow(/Main\.bnk.*\n.*Music\.bnk/);
  });

  test("a path that is absent, empty, no bank or too deep", async () => {
    const folder = folderOf({ "song.wav": bytesOf("RIFF....WAVEfmt and so on, for some bytes") });
    expect((await refusal(readTitle([join(folder, "gone")]))).code).toBe("ERR_INPUT_NOT_FOUND");
    expect((await refusal(readTitle([folder]))).code).toBe("ERR_NO_BANKS");
    expect(await refusal(readTitle([join(folder, "song.wav")]))).toMatchObject({
      code: "ERR_NOT_A_BANK",
      file: join(folder, "song.wav"),
    });
    expect((await refusal(readFolder(under("d/".repeat(33), clean)))).message).toContain(
      "32 nested folders",
    );
  });
});

test("a bank with a header and nothing else is read", async () => {
  const empty = writeTitle({ banks: { Empty: {} } })["Empty.bnk"];
  const { title, diagnostics } = await readFolder({
    ...clean,
    "Empty.bnk": empty.subarray(0, 8 + empty[4]),
  });
  expect(title.banks.map(({ name }) => name)).toContain("Empty");
  expect(diagnostics).toEqual([]);
});
