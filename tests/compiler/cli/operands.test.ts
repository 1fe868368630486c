import { join } from "node:path";
import { expect, test } from "vitest";
import { splitInputs } from "../../../compiler/cli/input-options.ts";
import { bytesOf, folderOf } from "../../support/inputs.ts";

test("a folder is an input only if it holds Wwise's files", () => {
  const folder = folderOf({ "music/theme.wav": bytesOf(""), "dlc/Web/1.wem": bytesOf("") });
  const [music, dlc] = ["music", "dlc"].map((name) => join(folder, name));
  expect(splitInputs(["banks", music, dlc, "fire"])).toEqual({
    inputs: ["banks", dlc],
    events: [music, "fire"],
  });
});
