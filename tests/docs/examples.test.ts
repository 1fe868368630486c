import { cpSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import * as api from "bankroll";
import { expect, test } from "vitest";
import { saveFiles, writeTitle } from "../support/bank-writer/index.ts";
import { gameFolder, STARSHIP, succeed } from "../support/package.ts";
import { level } from "../support/timeline.ts";
import { typeErrors } from "../support/tsc.ts";
import { pages } from "./pages.ts";

const folder = gameFolder();

/** What the demo title lacks, for the pages that import `./generated/game`. */
const game = {
  buses: [
    { name: "hangar", kind: "auxBus" },
    { name: "tunnel", kind: "auxBus" },
  ],
  nodes: [
    level("line", 0.5, 100),
    { name: "sign", external: "call_sign" },
    { name: "words", external: "message" },
  ],
  events: {
    broadcast: [
      { kind: "play", node: "sign" },
      { kind: "play", node: "words" },
    ],
    radio_microphone: "line",
  },
  dialogueEvents: {
    greet: { groups: ["speaker", "mood"], paths: { "guard/calm": "line", "guard/angry": "line" } },
    name: { groups: ["who"], paths: { hero: "line" } },
    reply: { groups: ["who"], paths: { hero: "line" } },
  },
};

/** A short example may leave out its imports of these. */
function globals() {
  const declare = (from: string, names: string[]) =>
    names.map((name) => `declare const ${name}: typeof import("${from}").${name};`);
  const namespaces = ["Events", "Banks", "Buses", "Parameters", "States", "Switches", "Triggers"];
  return [
    ...declare("bankroll", Object.keys(api)),
    ...declare("./generated/starship", namespaces),
  ].join("\n");
}

test("every TypeScript example type-checks against the built package", () => {
  succeed("compile", STARSHIP, "--out", join(folder, "generated/starship"));
  const banks = saveFiles(writeTitle(game), join(folder, "banks"));
  succeed("compile", banks, "--out", join(folder, "generated/game"));
  mkdirSync(join(folder, "src"));
  for (const alias of ["sound", "src/sound"])
    cpSync(join(folder, "generated/starship"), join(folder, alias), { recursive: true });
  for (const name of readdirSync("node_modules"))
    symlinkSync(resolve("node_modules", name), join(folder, "node_modules", name));
  cpSync("tests/docs/surroundings.d.ts", join(folder, "surroundings.d.ts"));
  writeFileSync(join(folder, "globals.d.ts"), globals());

  const examples = pages.flatMap((page) => {
    const text = readFileSync(page, "utf8");
    return [...text.matchAll(/^```ts\n(.*?)^```/gms)].map(({ 1: code, index }) => {
      // Padded, so that an error has the line number of the page.
      const padding = "\n".repeat(text.slice(0, index).split("\n").length);
      const file = `${basename(page, ".md")}-${index}.ts`;
      writeFileSync(join(folder, file), `${padding}${code}\nexport {};`);
      return file;
    });
  });
  expect(examples.length).toBeGreaterThan(40);
  const options = [
    "--skipLibCheck",
    "--allowImportingTsExtensions",
    "--types",
    "node,vitest/globals",
  ];
  const others = ["globals.d.ts", "surroundings.d.ts", ...options];
  expect(typeErrors(folder, [...examples, ...others])).toEqual([]);
});
