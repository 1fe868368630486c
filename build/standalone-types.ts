import { resolve } from "node:path";
import { Extractor, ExtractorConfig } from "@microsoft/api-extractor";

/** The kernel's declarations as one file, for output that needs no installed package. */
function buildStandaloneTypes(): void {
  const entry = resolve("dist/runtime-kernel/host/named/standalone.d.ts");
  const compilerOptions = { module: "nodenext", skipLibCheck: true, types: [] };
  const config = ExtractorConfig.prepare({
    configObject: {
      projectFolder: resolve("."),
      mainEntryPointFilePath: entry,
      compiler: { skipLibCheck: true, overrideTsconfig: { compilerOptions, files: [entry] } },
      dtsRollup: { enabled: true, untrimmedFilePath: resolve("dist/standalone.d.ts") },
      newlineKind: "lf",
    },
    configObjectFullPath: undefined,
    packageJsonFullPath: resolve("package.json"),
  });
  const { errorCount } = Extractor.invoke(config, {
    messageCallback: (message) => (message.handled = message.logLevel !== "error"),
  });
  if (errorCount) throw new Error("The standalone declarations could not be rolled up.");
}

buildStandaloneTypes();
