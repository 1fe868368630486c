// Rewrites frozen/ from the built package. docs/reliability.md says when to.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import * as v2 from "bankroll/v2";
import { saveFiles, writeTitle } from "../support/bank-writer/index.ts";
import { contentsOf } from "../support/folder-contents.ts";
import { pcmWav } from "../support/library-example.ts";
import { levelsOf } from "./levels.ts";
import { wideLibrary, wideTitle } from "./wide-title.ts";

const HERE = fileURLToPath(new URL(".", import.meta.url));

async function freeze() {
  const scratch = mkdtempSync(join(tmpdir(), "bankroll-frozen-"));
  const out = join(HERE, "frozen/title");
  rmSync(out, { recursive: true, force: true });
  const banks = saveFiles(writeTitle(wideTitle), join(scratch, "banks"));
  const response = join(scratch, "response.wav");
  writeFileSync(response, pcmWav([0.5, 0, 0.25]));
  const library = join(scratch, "library.json");
  writeFileSync(library, JSON.stringify(wideLibrary));
  const flags = [
    "--out",
    out,
    "--codec",
    "lossless",
    "--impulse",
    `convolutionReverb_effect0=${response}`,
  ];
  execFileSync(
    process.execPath,
    ["dist/compiler/cli/main.js", "compile", banks, library, ...flags],
    { stdio: "inherit" },
  );
  rmSync(scratch, { recursive: true });
  // The kernel reads none of these. Without package.json, `bankroll` resolves to this package.
  for (const name of ["report.json", ".bankroll.json", "package.json"]) rmSync(join(out, name));

  const title = await import(pathToFileURL(join(out, "index.ts")).href);
  const { levels } = await levelsOf(title, join(out, "media"));
  // Only a new event gets a row: the others say how it has always sounded.
  const kept: typeof levels = JSON.parse(readFileSync(join(HERE, "frozen/levels.json"), "utf8"));
  const rows = Object.entries({ ...levels, ...kept }).map(
    ([name, sides]) => `  "${name}": [${sides.join(", ")}]`,
  );
  writeFileSync(join(HERE, "frozen/levels.json"), `{\n${rows.join(",\n")}\n}\n`);

  const code = Object.values(contentsOf(out)).join("\n");
  const imports = code.match(/import \{[^}]*\} from "bankroll\/v2"/g)!;
  const used = new Set(imports.join().split(/\W+/));
  const unused = Object.keys(v2).filter((name) => !used.has(name));
  console.log(`Of ${Object.keys(v2).length} constructors, it leaves out: ${unused.join(", ")}`);
}

await freeze();
