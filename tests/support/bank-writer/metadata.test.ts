import { expect, test } from "vitest";
import { descriptionKey, nameToId as id } from "../../../compiler/model/names.ts";
import { readTitle } from "../../../compiler/read/index.ts";
import { files } from "./read-back.ts";

const { title } = await readTitle(Object.entries(files).map(([path, bytes]) => ({ path, bytes })));

test.each([
  ["event", "speak"],
  ["dialogueEvent", "remark"],
  ["bus", "hall"],
  ["plugin", "tone"],
  ["parameter", "window"],
  ["stateGroup", "mood"],
  ["switchGroup", "gear"],
  ["trigger", "hit"],
  ["externalSource", "voice_slot"],
] as const)("the metadata names the %s %s", (kind, name) => {
  expect(title.descriptions.get(descriptionKey(kind, id(name)))?.name).toBe(name);
});

test("the files make one title, with its languages and loose media", () => {
  expect(title.languages.toSorted()).toEqual(["English", "French"]);
  expect(title.media.get(id("prefetched.wav"))?.[0].audio.shape.frames).toBe(8);
});
