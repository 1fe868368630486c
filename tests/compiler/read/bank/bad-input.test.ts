import { describe, expect, test } from "vitest";
import { chunk, f32, f64, text, u16, u32, u8 } from "../../../support/bank-writer/bytes.ts";
import { everyFeature } from "../../../support/bank-writer/every-feature.ts";
import { writeTitle } from "../../../support/bank-writer/index.ts";
import { expectMutantsHandled } from "./mutants.ts";
import {
  actorMixer,
  header,
  hierarchy,
  nodeBase,
  object,
  read,
  readObjects,
  zeros,
} from "./stored.ts";

const files = writeTitle(everyFeature);
const musicBase = [u8(0), nodeBase(150), u32(0), f64(1000, 0), f32(120), u8(4, 4, 0), u32(0)];

function nestedPlaylist(levels) {
  const group = (items) => [u32(0, 1, items, 0), u16(1, 0, 0), u32(50_000), u16(1), u8(0, 0)];
  const groups = Array.from({ length: levels }, (_, level) => group(level + 1 < levels ? 1 : 0));
  return object(13, 5, musicBase, u32(0, levels), groups);
}

function dialogueEvent(depth, branches) {
  const stored = branches.map(([key, link]) => [u32(key, link), u16(50, 100)]);
  return object(
    15,
    5,
    u8(100),
    u32(depth),
    zeros(depth * 5),
    u32(stored.length * 12),
    u8(0),
    stored,
    u8(0, 0),
  );
}

function refusal(pieces) {
  try {
    read(pieces);
  } catch (error) {
    return error.diagnostics?.[0] ?? error;
  }
}

describe("a file that cannot be used", () => {
  test.each([
    ["empty", [], "ERR_EMPTY_FILE", /empty/],
    ["not a bank", text("RIFF....WAVEfmt "), "ERR_NOT_A_BANK", /not a Wwise SoundBank/],
    [
      "a Git LFS pointer",
      text("version https://git-lfs.github.com/spec/v1\noid sha256:0\n"),
      "ERR_LFS_POINTER",
      /git lfs pull/,
    ],
    ["cut in its header", text("BKH"), "ERR_BANK_TRUNCATED", /truncated/],
    ["cut in a chunk", files["Main.bnk"].subarray(0, -1), "ERR_BANK_TRUNCATED", /truncated.*HIRC/],
    ["cut in a chunk's header", [header(150), text("HIR")], "ERR_BANK_TRUNCATED", /truncated/],
    [
      "cut before its media",
      [header(150), chunk("DIDX", u32(1, 0, 4))],
      "ERR_BANK_TRUNCATED",
      /media/,
    ],
    ["scrambled", header(0x9e3779b9), "ERR_BANK_SCRAMBLED", /scrambled/],
    ["older", header(124), "ERR_BANK_VERSION", /version 124 is too old.*125 to 174/],
    ["newer", header(175), "ERR_BANK_VERSION", /version 175 is too new.*125 to 174/],
    [
      "big-endian",
      [text("BKHD"), u8(0, 0, 0, 20, 0, 0, 0, 140), zeros(16)],
      "ERR_BANK_VERSION",
      /big-endian bank of version 140.*125 to 174/,
    ],
    ["a studio's variant", header(0x80000087), "ERR_BANK_VERSION", /variant of bank version 135/],
    [
      "followed by noise",
      [header(150), u32(0xdeadbeef, 0)],
      "ERR_BANK_DAMAGED",
      /no chunk starts at byte 28/,
    ],
    ["two banks joined", [header(150), header(150)], "ERR_BANK_DAMAGED", /second BKHD/],
    [
      "with media outside its data",
      [header(150), chunk("DIDX", u32(7, 2, 4)), chunk("DATA", zeros(5))],
      "ERR_BANK_DAMAGED",
      /media 7/,
    ],
    [
      "with fewer objects than it claims",
      [header(150), chunk("HIRC", u32(900))],
      "ERR_BANK_DAMAGED",
      /claims 900 items/,
    ],
    [
      "with an absurd count",
      [header(150), chunk("HIRC", u32(4e9))],
      "ERR_BANK_LIMIT",
      /4000000000 objects.*limit is 1000000/,
    ],
    [
      "with a very deep playlist",
      [header(150), hierarchy(nestedPlaylist(20_000))],
      "ERR_BANK_LIMIT",
      /musicPlaylist 5.*limit is 64/,
    ],
    [
      "with a very deep decision tree",
      [header(150), hierarchy(dialogueEvent(65, []))],
      "ERR_BANK_LIMIT",
      /dialogueEvent 5.*limit is 64/,
    ],
  ])("%s", (_, pieces, code, cause) => {
    const diagnostic = refusal(pieces);
    expect(diagnostic).toMatchObject({ severity: "error", code, file: "banks/Main.bnk" });
    expect(diagnostic.message).toMatch(/^banks\/Main\.bnk: /);
    expect(diagnostic.message).toMatch(cause);
  });
});

describe("a file that is odd but whole", () => {
  test("a header alone is an empty bank", () => {
    expect(read(header(150))).toMatchObject({
      id: 11,
      languageId: 22,
      version: 150,
      media: [],
      diagnostics: [],
    });
  });

  test("padding changes nothing", () => {
    expect(read(files["Init.bnk"], zeros(2045))).toEqual(read(files["Init.bnk"]));
  });

  test("a playlist at the limit is read", () => {
    expect(readObjects(150, nestedPlaylist(64)).nodes.has(5)).toBe(true);
  });

  test("an object stored twice is one object", () => {
    const bank = readObjects(150, actorMixer(150, 5), actorMixer(150, 5));
    expect([bank.nodes.size, bank.diagnostics]).toEqual([1, []]);
  });
});

describe("an object that cannot be understood is skipped, and the next is read", () => {
  test.each([
    ["of an unknown type", object(99, 5, zeros(3)), /99 is not a known type/],
    ["too short", object(7, 5, nodeBase(150), u8(0)), /past the end/],
    ["too long", object(7, 5, nodeBase(150), u32(0), u8(1, 2)), /2 unexpected bytes/],
    ["with an absurd count", object(7, 5, nodeBase(150), u32(4e9)), /claims 4000000000 items/],
    ["with a value that is no number", actorMixer(150, 5, { values: [u8(1, 0), f32(NaN)] }), /NaN/],
    ["with a decision tree that loops", dialogueEvent(2, [[0, 0x10000]]), /do not form a tree/],
  ])("%s", (_, broken, cause) => {
    const bank = readObjects(150, broken, actorMixer(150, 6));
    expect([...bank.nodes.keys(), ...bank.dialogueEvents.keys()]).toEqual([6]);
    expect(bank.diagnostics).toMatchObject([
      { severity: "warning", code: "WARN_OBJECT_SKIPPED", bank: "Main", object: { id: 5 } },
    ]);
    expect(bank.diagnostics[0].message).toMatch(cause);
  });

  test("an event lists the action that it lost", () => {
    const bank = readObjects(150, object(3, 5, u16(0x0403)), object(4, 9, u8(1), u32(5)));
    expect(bank.events.get(9)).toMatchObject({ actions: [], missingActions: [5] });
  });

  test("a second, different object with one ID", () => {
    const louder = actorMixer(150, 5, { values: [u8(1, 0), f32(6)] });
    const bank = readObjects(150, actorMixer(150, 5), louder);
    expect(bank.nodes.get(5).properties).toEqual({});
    expect(bank.diagnostics).toMatchObject([{ code: "WARN_OBJECT_SKIPPED" }]);
  });
});

describe("nothing is dropped silently", () => {
  test("the dual-shelf filters are properties", () => {
    const bank = readObjects(172, actorMixer(172, 5, { values: [u8(2, 16, 27), f32(-3, -6)] }));
    expect(bank.nodes.get(5).properties).toEqual({ outputBusShelf: -3, gameSendShelf: -6 });
    expect(bank.diagnostics).toEqual([]);
  });

  test("an unknown property", () => {
    const bank = readObjects(150, actorMixer(150, 5, { values: [u8(2, 200, 0), f32(-3, -6)] }));
    expect(bank.nodes.get(5).properties).toEqual({ volume: -6 });
    expect(bank.diagnostics).toMatchObject([
      {
        code: "WARN_SETTING_IGNORED",
        object: { kind: "actorMixer", id: 5 },
        message: expect.stringMatching(/stored property 200/),
      },
    ]);
  });

  test("an unknown action stays in its event", () => {
    const action = object(3, 5, u16(0x7703), zeros(7), u8(1, 2, 3));
    const bank = readObjects(150, action, object(4, 9, u8(1), u32(5)));
    expect(bank.events.get(9).actions).toMatchObject([{ kind: "unknown", type: 0x7703 }]);
  });

  test.each(["XTRA", "STMG", "ENVS", "STID"])("an unreadable %s chunk", (tag) => {
    const bank = read(header(150), chunk(tag, u8(1)), hierarchy(actorMixer(150, 5)));
    expect(bank.nodes.size).toBe(1);
    expect(bank.diagnostics).toMatchObject([
      { code: "WARN_CHUNK_SKIPPED", message: expect.stringContaining(tag) },
    ]);
  });
});

test.each(["Init.bnk", "Main.bnk"])("a mutated %s gives a model or a diagnostic", (file) => {
  expectMutantsHandled(files[file], 1500);
});
