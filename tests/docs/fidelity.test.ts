import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { pluginDefinitions } from "../../compiler/effects/index.ts";

const page = readFileSync("docs/fidelity.md", "utf8");

test("each inferred constant has its listed value, in its listed file", () => {
  const table = page.slice(page.indexOf("## Inferred constants"));
  const rows = [...table.matchAll(/^\| `(\w+)` +\| `(.+?)` +\| `(.+?)` +\|/gm)];
  expect(rows).toHaveLength(table.match(/^\| `/gm)!.length);
  for (const [, name, value, file] of rows) {
    const source = readFileSync(file.startsWith("compiler/") ? file : `runtime-kernel/${file}`);
    expect.soft(new RegExp(`const ${name} = (.*);`).exec(`${source}`)?.[1], name).toBe(value);
  }
});

test("every built-in effect and source has a row", () => {
  const names = pluginDefinitions.map(({ label }) => label.replace(/^Wwise /, ""));
  expect(names.filter((name) => !page.includes(`\n| ${name} `))).toEqual([]);
});
