// The built package's public surface, against the reports in api/.
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { CompilerState, Extractor, ExtractorConfig } from "@microsoft/api-extractor";
import { beforeAll, expect, test } from "vitest";
import { scratchFolder, succeed } from "../support/package.ts";

const { exports: entries } = JSON.parse(readFileSync("package.json", "utf8"));
const typed = Object.entries<any>(entries)
  .filter(([, { types }]) => types)
  .map(([path, { types }]) => [`bankroll${path.slice(1)}`.replace("/", "-"), resolve(types)]);
const folder = scratchFolder();

const expectReport = (file: string, text: string) =>
  expect(text, "If the change is meant, run `npm run refresh`").toMatchFileSnapshot(`api/${file}`);

function configOf(name: string, types: string) {
  const compilerOptions = { module: "nodenext", strict: true, skipLibCheck: true, types: ["node"] };
  return ExtractorConfig.prepare({
    configObject: {
      projectFolder: resolve("."),
      mainEntryPointFilePath: types,
      compiler: { overrideTsconfig: { compilerOptions, files: [types] } },
      apiReport: {
        enabled: true,
        reportFileName: name,
        reportFolder: folder,
        reportTempFolder: join(folder, "new"),
        includeForgottenExports: true,
      },
      newlineKind: "lf",
      messages: { compilerMessageReporting: { default: { logLevel: "error" } } },
    },
    configObjectFullPath: undefined,
    packageJsonFullPath: resolve("package.json"),
  });
}

let compilerState: CompilerState;
beforeAll(() => {
  const additionalEntryPoints = typed.map(([, types]) => types);
  compilerState = CompilerState.create(configOf(...typed[0]), { additionalEntryPoints });
});

test.each(typed)("%s exports what it did", async (name, types) => {
  const { errorCount } = Extractor.invoke(configOf(name, types), {
    compilerState,
    localBuild: true,
    messageCallback: (message) => (message.handled = message.logLevel !== "error"),
  });
  expect(errorCount).toBe(0);
  await expectReport(`${name}.api.md`, readFileSync(join(folder, `${name}.api.md`), "utf8"));
});

test("the entries have the conditions that they did", async () => {
  const lines = Object.entries<any>(entries).map(([path, targets]) =>
    [path, ...(typeof targets === "string" ? [] : Object.keys(targets))].join(" "),
  );
  await expectReport("entries.txt", `${lines.join("\n")}\n`);
});

test("the commands take the options that they did", async () => {
  const overview = succeed("--help");
  const commands = overview.match(/(?<=^ {2})[a-z-]+(?= \[options])/gm)!;
  const helps = commands.map((name) => succeed(name, "--help"));
  await expectReport("commands.txt", [overview, ...helps].join("\n"));
});
