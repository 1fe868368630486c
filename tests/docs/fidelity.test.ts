import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { format } from "prettier";
import { expect, test } from "vitest";
import { pluginDefinitions } from "../../compiler/effects/index.ts";
import { inferredConstants } from "./inferred-constants.ts";

const PAGE = resolve("docs/fidelity.md");
const MARK = "<!-- `npm run refresh` writes the rest from the source's @inferred tags. -->";
const page = readFileSync(PAGE, "utf8");

test("the page ends with the source's inferred constants", async () => {
  const [prose] = page.split(MARK);
  const table = await format(inferredConstants(), { parser: "markdown" });
  await expect(`${prose}${MARK}\n\n${table}`, "Run `npm run refresh`").toMatchFileSnapshot(PAGE);
});

test("every built-in effect and source has a row", () => {
  const names = pluginDefinitions.map(({ label }) => label.replace(/^Wwise /, ""));
  expect(names.filter((name) => !page.includes(`\n| ${name} `))).toEqual([]);
});
