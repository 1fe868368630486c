import awaitedCode from "#unit/loading/awaited-code";
import type { UnitCode } from "../../link/unit.ts";
import { perSession } from "../loading/per-session.ts";
import { neededBy } from "../loading/reach.ts";
import type { Session } from "../session.ts";

/** Music that can open with more media than this chooses among it, so none is sure to be needed. */
const MOST_PREFETCHED = 4;

interface CodeFile {
  /** One of the units in it. */
  readonly unit: UnitCode;
  /** Unless the last attempt failed. */
  loading?: Promise<unknown>;
}

function load(session: Session, file: CodeFile): Promise<unknown> {
  const loading = Promise.all(["rest", file.unit.part!].map((part) => session.fetchPart!(part)));
  session.supplies.add(loading);
  void loading
    .catch(() => (file.loading = undefined))
    .then(() => {
      session.supplies.delete(loading);
      session.sendAt(undefined, [awaitedCode, file.unit]);
    });
  return (file.loading = loading);
}

/** By part. */
function createFiles(session: Session): Map<string, CodeFile> {
  const files = new Map<string, CodeFile>();
  const { handlers, linker, media } = session;
  // The engine must be holding back what lacks its code before it hears of the first post.
  session.outbox.urgent.push([linker.encode([awaitedCode])[0]]);
  handlers.missing = (part: string) => load(session, files.get(part)!);
  handlers.prefetch = (number: number) => {
    const needed = neededBy(session, [linker.records[number]]);
    if (needed.length <= MOST_PREFETCHED)
      for (const each of needed) media.load(each).catch(() => {});
  };
  return files;
}

/** A bundler plug-in gives this to each unit that is not in the engine's first file. */
export function fetchCode(session: Session, unit: UnitCode): Promise<unknown> {
  const files = perSession(session, createFiles);
  if (!files.has(unit.part!)) files.set(unit.part!, { unit });
  const file = files.get(unit.part!)!;
  return file.loading ?? load(session, file);
}
