import awaitedCode from "#unit/loading/awaited-code";
import type { UnitCode } from "../../link/unit.ts";
import type { AudioDiagnostic } from "../diagnostics.ts";
import { perSession } from "../loading/per-session.ts";
import type { Session } from "../session.ts";

interface CodeFile {
  /** One of the units in it. */
  readonly unit: UnitCode;
  /** Unless the last attempt failed. */
  loading?: Promise<void>;
}

/** A retry is the engine's, and its failure is no news. */
function load(session: Session, file: CodeFile, isRetry = false): Promise<void> {
  const tell = (): void => {
    session.supplies.delete(loading);
    session.sendAt(undefined, [awaitedCode, file.unit]);
  };
  const loading = (file.loading ??= session.transport
    .addUnits([{ kind: "unit", name: file.unit.file! }])
    .then(tell, (error: AudioDiagnostic) => {
      file.loading = undefined;
      tell();
      if (!isRetry) session.receive(["diagnostic", error.code, error.message]);
      throw error;
    }));
  return loading;
}

/** By name. */
function createFiles(session: Session): Map<string, CodeFile> {
  const files = new Map<string, CodeFile>();
  // The engine must be holding back what lacks its code before it hears of the first post.
  session.outbox.urgent.push([session.linker.encode([awaitedCode])[0]]);
  session.handlers.code = (name: string) => load(session, files.get(name)!, true).catch(() => {});
  return files;
}

/** A bundler plug-in gives this to each heavy unit, whose file is fetched when first needed. */
export function fetchCode(session: Session, unit: UnitCode): Promise<void> {
  const files = perSession(session, createFiles);
  if (!files.has(unit.file!)) files.set(unit.file!, { unit });
  const file = files.get(unit.file!)!;
  if (!file.loading) session.supplies.add(load(session, file));
  return file.loading!;
}
