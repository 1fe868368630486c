import { renamed, shortNames, spellingsIn } from "./rename.ts";

/** The build has made each `#member` a plain one, which ends with the number of its family of classes. */
const FAMILY = /\$\d+$/;
/** Families cannot see one another's members, so all of them use the same few names. */
const FAMILY_NAMES = 12;

/** Gives private properties the same short names in all scripts: the shortest to the first script's commonest. */
export function shortened(scripts: string[], privateNames: ReadonlySet<string>): string[] {
  const spellings = scripts.map(spellingsIn);
  const weights = new Map<string, number>();
  for (const [index, script] of spellings.entries()) {
    for (const { name } of script) weights.set(name, (weights.get(name) ?? 0) + (index ? 1e-3 : 1));
  }
  const all = [...weights.keys()].sort((a, b) => weights.get(b)! - weights.get(a)!);
  const supply = shortNames(new Set(all.filter((name) => !privateNames.has(name))));
  const common = Array.from({ length: FAMILY_NAMES }, () => supply.next().value);
  const leftByFamily = new Map<string, string[]>();
  const names = new Map<string, string>();
  for (const name of all.filter((each) => privateNames.has(each))) {
    const [family] = FAMILY.exec(name) ?? [];
    if (family && !leftByFamily.has(family)) leftByFamily.set(family, [...common]);
    names.set(name, leftByFamily.get(family!)?.shift() ?? supply.next().value);
  }
  return scripts.map((code, index) =>
    renamed(code, spellings[index], ({ name }) => names.get(name)),
  );
}
