import { existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { readBank } from "../../compiler/read/bank/index.ts";
import { emptyObjects } from "../../compiler/model/title.ts";

export const corpus = process.env.BANKROLL_CORPUS ?? "../shared/corpus";

export function filesOf(set, folder, extension) {
  const root = join(corpus, set, folder);
  if (!existsSync(root)) return [];
  return readdirSync(root, { recursive: true, encoding: "utf8" })
    .filter((name) => name.toLowerCase().endsWith(extension))
    .sort()
    .map((name) => join(root, name));
}

/** The sets that have loose banks, as opposed to only a package. */
export const sets = readdirSync(corpus).filter((set) => filesOf(set, "banks", ".bnk").length > 0);

export function readBanks(set) {
  return filesOf(set, "banks", ".bnk").map((file) =>
    readBank(readFileSync(file), file, basename(file, ".bnk")),
  );
}

export function readObjects(set) {
  const objects = emptyObjects();
  for (const bank of readBanks(set)) {
    for (const kind of Object.keys(objects)) {
      for (const [id, object] of bank[kind]) objects[kind].set(id, object);
    }
  }
  return objects;
}

/** The name of the platform that the set was generated for, from its Init bank's PLAT chunk. */
export function platformOf(set) {
  const init = filesOf(set, "banks", "init.bnk")[0];
  return /PLAT.{4}(?:.\0{3})?([^\0]+)/s.exec(readFileSync(init, "latin1"))[1];
}
