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
import type { ImportExtension, ModuleFile } from "./module-file.ts";
import { reportOf, type Report } from "./report.ts";

/** By path, relative to the output folder and with forward slashes. */
export type OutputFiles = Map<string, string | Uint8Array>;

export interface Emitted {
  /** Modules are not yet formatted. */
  files: OutputFiles;
  report: Report;
}

export interface EmitOptions {
  importExtension?: ImportExtension;
  /** The modules will be linked whole, so the namespaces hold only what is listed. */
  isOneScript?: boolean;
}

type FlatKey = Exclude<keyof Listed, "banks" | "diagnostics">;

function json(value: unknown): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}

export function emit(
  program: Program,
  diagnostics: Diagnostic[],
  listed: Listed = listNames(program),
  { importExtension, isOneScript }: EmitOptions = {},
): Emitted {
  const layout = { ...layOut(program), importExtension };
  const wanted = isOneScript ? listed : program;
  const flat = (path: string, key: FlatKey): ModuleFile =>
    namespaceModule(layout, path, program[key], wanted[key]);
  const namespaces = {
    Events: flat("events.ts", "events"),
    Banks: banksModule(layout, wanted.banks),
    Buses: flat("buses.ts", "buses"),
    Parameters: flat("parameters.ts", "parameters"),
    States: groupsModule(layout, "state", wanted.states),
    Switches: groupsModule(layout, "switch", wanted.switches),
    Triggers: flat("triggers.ts", "triggers"),
    ...(wanted.dialogues.length && { Dialogues: flat("dialogues.ts", "dialogues") }),
    ...(wanted.externalSources.length && {
      ExternalSources: flat("external-sources.ts", "externalSources"),
    }),
  };
  const modules = [
    indexModule(layout, namespaces),
    infoModule(layout),
    ...namesModules(layout, listed, isOneScript),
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
