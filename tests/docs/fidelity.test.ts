import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { pluginDefinitions } from "../../compiler/effects/index.ts";

const page = readFileSync("docs/fidelity.md", "utf8");

test("each inferred constant is in its listed file", () => {
  const table = page.slice(page.indexOf("## Inferred constants"));
  const rows = [...table.matchAll(/^\| `(.+?)` +\| (.+)\|/gm)];
  expect(rows).toHaveLength(table.match(/^\| `/gm)!.length);
  for (const [, file, names] of rows) {
    const source = readFileSync(file.startsWith("compiler/") ? file : `runtime-kernel/${file}`);
    for (const name of names.match(/\w+/g)!) {
      expect.soft(source.includes(`const ${name} = `), `${name} in ${file}`).toBe(true);
    }
  }
});

test("every built-in effect and source has a row", () => {
  const names = pluginDefinitions.map(({ label }) => label.replace(/^Wwise /, ""));
  expect(names.filter((name) => !page.includes(`\n| ${name} `))).toEqual([]);
});
