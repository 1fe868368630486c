import { existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { readBank } from "../../compiler/read/bank/index.ts";
import { emptyObjects } from "../../compiler/model/title.ts";

const STORED = "../shared/corpus";
const roots = [...new Set([process.env.BANKROLL_CORPUS ?? STORED, STORED])];

const found = (...path) => roots.map((root) => join(root, ...path)).find(existsSync);

export const folderOfSet = (set) => found(set)!;

/** Where a set has a folder for each platform, that of Windows. */
export const banksOf = (set) => found(set, "banks", "Windows") ?? join(folderOfSet(set), "banks");

export function filesOf(set, folder: "banks" | "authoring", extension) {
  const root = folder === "banks" ? banksOf(set) : join(folderOfSet(set), folder);
  if (!existsSync(root)) return [];
  return readdirSync(root, { recursive: true, encoding: "utf8" })
    .filter((name) => name.toLowerCase().endsWith(extension))
    .sort()
    .map((name) => join(root, name));
}

/** A set's own .wproj lies at its top. */
export const projectOf = (set) =>
  filesOf(set, "authoring", ".wproj").sort((a, b) => a.length - b.length)[0];

/** Objects that an expected file misses, though Wwise's own listing of the bank has them. */
const UNCOUNTED = { "cube-172": { auxBus: 4 } };

export function expectedOf(set) {
  const expected = JSON.parse(readFileSync(found("expected", `${set}.json`)!, "utf8"));
  return { ...expected, objects: { ...expected.objects, ...UNCOUNTED[set] } };
}

/** The stored sets, and those that BANKROLL_CORPUS adds. */
export const allSets = [...new Set(roots.flatMap((root) => readdirSync(root)))]
  .filter((set) => found(set, "banks") ?? found(set, "authoring"))
  .sort();
export const generatedSets = allSets.filter((set) => found(set, "banks"));
export const expectedSets = generatedSets.filter((set) => found("expected", `${set}.json`));
/** The sets that have loose banks, as opposed to only a package. */
export const sets = generatedSets.filter((set) => filesOf(set, "banks", ".bnk").length > 0);

/** What a user would compile: a set's banks, or else its project. */
export const inputOf = (set) => (generatedSets.includes(set) ? banksOf(set) : projectOf(set));

/** A project holds several platforms, and each of the corpus has this one. */
export const optionsOf = (set) => (generatedSets.includes(set) ? {} : { platform: "Windows" });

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
