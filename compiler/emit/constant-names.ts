import { mentionsOf, type Declaration } from "../lower/code/expression.ts";

const LONGEST_STEM = 40;

/** The words of a name, in ASCII: "BAS_windMill02" has BAS, wind, Mill and 02. */
function wordsOf(name: string): string[] {
  const plain = name.normalize("NFKD").replace(/\p{M}/gu, "");
  return plain.match(/\d+(?:dB|Hz)?|[A-Z]+(?![a-z])|[A-Z]?[a-z]+/g) ?? [];
}

function camelCase([first, ...others]: string[]): string {
  return others.reduce((text, word) => {
    const runsOn = /\d$/.test(text) && /^\d/.test(word);
    return text + (runsOn ? "_" : "") + word[0].toUpperCase() + word.slice(1);
  }, first.toLowerCase());
}

/** Its name and then its role, with no word twice. Undefined if its name adds nothing. */
function plainName({ head: { name = "", role } }: Declaration): string | undefined {
  // What belongs to a node is the usual case, and goes without saying.
  const noun = wordsOf(role).filter((word) => word !== "node");
  const said = new Set(noun.map((word) => word.toLowerCase()));
  let length = 0;
  const stem = wordsOf(name.replace(/ \(Custom\)$/, ""))
    .filter((word) => !said.has(word.toLowerCase()))
    .filter((word) => (length += word.length) <= LONGEST_STEM);
  const start = stem.findIndex((word) => !/^\d/.test(word));
  return start < 0 ? undefined : camelCase([...stem.slice(start), ...noun]);
}

/**
 * A distinct name for each constant. All that would share one, with each other or with a
 * constructor, gain their IDs, so the result does not depend on their order.
 */
export function constantNames(
  declarations: readonly Declaration[],
  reserved: Iterable<string>,
): Map<Declaration, string> {
  const plain = new Map(declarations.map((declaration) => [declaration, plainName(declaration)]));
  const constructors = declarations.flatMap(({ value }) =>
    mentionsOf(value).calls.map(({ name }) => name),
  );
  const taken = new Set([...reserved, ...constructors]);
  const uses = new Map<string | undefined, number>();
  for (const name of plain.values()) uses.set(name, (uses.get(name) ?? 0) + 1);

  const names = new Map<Declaration, string>();
  for (const [declaration, stem] of plain) {
    const { role, id } = declaration.head;
    let name = stem && uses.get(stem) === 1 && !taken.has(stem) ? stem : `${stem ?? role}_${id}`;
    while (taken.has(name)) name += "_";
    taken.add(name);
    names.set(declaration, name);
  }
  return names;
}
