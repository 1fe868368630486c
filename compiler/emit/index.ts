import { declarationsModule } from "./modules/declarations.ts";
import { indexModule } from "./modules/index-module.ts";
import { infoModule } from "./modules/info.ts";
import { namesModules } from "./modules/names.ts";
import { banksModule, groupsModule, namespaceModule } from "./modules/namespaces.ts";
import { FileMap } from "../cache/file-map.ts";
import { listNames, type Listed } from "../lower/program/listed.ts";
import type { Program } from "../lower/program/program.ts";
import type { Diagnostic } from "../model/diagnostics.ts";
import { layOut } from "./layout.ts";
import type { ImportExtension } from "./module-file.ts";
import { reportOf, type Report } from "./report.ts";

/** By path, relative to the output folder and with forward slashes. */
export type OutputFiles = Map<string, string | Uint8Array>;

export interface Emitted {
  /** Modules are not yet formatted. */
  files: OutputFiles;
  report: Report;
}

function json(value: unknown): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}

export function emit(
  program: Program,
  diagnostics: Diagnostic[],
  listed: Listed = listNames(program),
  importExtension?: ImportExtension,
): Emitted {
  const layout = { ...layOut(program), importExtension };
  const { dialogues, externalSources } = program;
  const namespaces = {
    Events: namespaceModule(layout, "events.ts", program.events),
    Banks: banksModule(layout),
    Buses: namespaceModule(layout, "buses.ts", program.buses),
    Parameters: namespaceModule(layout, "parameters.ts", program.parameters),
    States: groupsModule(layout, "state"),
    Switches: groupsModule(layout, "switch"),
    Triggers: namespaceModule(layout, "triggers.ts", program.triggers),
    ...(dialogues.length && { Dialogues: namespaceModule(layout, "dialogues.ts", dialogues) }),
    ...(externalSources.length && {
      ExternalSources: namespaceModule(layout, "external-sources.ts", externalSources),
    }),
  };
  const modules = [
    indexModule(layout, namespaces),
    infoModule(layout),
    ...namesModules(layout, listed),
    ...Object.values(namespaces),
    ...[...layout.modules.keys()].map((shard) => declarationsModule(layout, shard)),
  ];

  const report = reportOf(program, layout.eventNames, diagnostics);
  const files = new FileMap();
  for (const module of modules) files.set(module.path, module.text());
  files.set("package.json", json({ type: "module", sideEffects: false }));
  files.set("report.json", json(report));
  const { mediaFiles } = program;
  for (const name of mediaFiles.keys()) files.link(`media/${name}`, () => mediaFiles.get(name)!);
  return { files, report };
}
