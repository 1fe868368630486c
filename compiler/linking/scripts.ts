import { factsOf, NO_FACTS } from "./facts.ts";
import { layOut, type Contents } from "./layout.ts";
import { partOf as hostPartOf, partsAmong, type Part } from "./parts.ts";
import type { Piece, Program } from "./program.ts";

/** Holds back what needs a unit that has not come, and makes their stand-ins. */
const WAITING_UNIT = "loading-awaited-code";

export interface Link {
  /** Of the units that the game's scripts name. */
  readonly ids: string[];
  /** Of those that only the game thread's late code names, once their file has come. */
  readonly unawaited?: string[];
  /** Every word in those scripts, if what they cannot reach is to be dropped. */
  readonly gameWords?: Set<string>;
  /** A unit's name in the game, by its ID. */
  readonly nameOf: (id: string) => string;
  /** Of the processor, and of the global through which the files find one another. */
  readonly name: string;
}

/** The names that a file takes from those before it, or gives to those after it. */
function crossing(from: Contents, to: Contents[]): string[] {
  const pieces = [...from.own].filter((piece) => to.some(({ used }) => used.has(piece)));
  return pieces.flatMap(({ names }) => names);
}

/**
 * The text of each file. A file may be evaluated twice, if an attempt at it was given up too soon,
 * and the late ones in any order.
 */
export function scriptsOf(program: Program, link: Link): Map<Part, string> {
  const partOf = partsAmong(link.ids);
  const hasLateUnits = link.ids.some((id) => hostPartOf(id) !== "engine");
  const wanted = new Set([
    ...link.ids,
    ...(link.unawaited ?? []),
    ...(hasLateUnits ? [WAITING_UNIT] : []),
  ]);
  const ids = [...wanted].filter((id) => program.units.has(id)).sort();
  const facts = link.gameWords ? factsOf(program, ids, link.gameWords) : NO_FACTS;
  const exportsOf = (id: string): [string, string][] =>
    [...program.units.get(id)!].filter(([name]) => facts.isRead(name) && id !== "worklet");
  const idsIn = (part: Part): string[] => ids.filter((id) => partOf(id) === part);
  const rootsOf = (part: Part): Piece[] =>
    idsIn(part).flatMap((id) => exportsOf(id).map(([, local]) => program.named.get(local)!));

  const parts = new Set<Part>(["engine", "rest", ...ids.map(partOf)]);
  const early = link.gameWords && factsOf(program, idsIn("engine"), link.gameWords, facts);
  const staged = { whole: facts, early: { ...facts, isGiven: (early ?? facts).isGiven } };
  const contents = layOut(
    program,
    staged,
    new Map([...parts].map((part) => [part, rootsOf(part)])),
  );
  // A unit may export a piece that an earlier file holds.
  for (const [part, { used }] of contents) for (const piece of rootsOf(part)) used.add(piece);
  const [first, rest, ...heavy] = contents.values();
  const fromFirst = `[registry,${crossing(first, [rest, ...heavy])}]`;
  const fromRest = `[${crossing(rest, heavy)}]`;

  const placeOf = (id: string): string => `registry["${link.nameOf(id)}"]`;
  const objectOf = (id: string): string => `{${exportsOf(id).map((pair) => pair.join(":"))}}`;
  const standIn = program.units.get(WAITING_UNIT)!.get("standIn");
  const registration = (id: string): string =>
    `${placeOf(id)}=${partOf(id) === "engine" ? objectOf(id) : `${standIn}(${partOf(id)}File)`};`;
  // Records may point at the stand-in already, so it is filled and not replaced.
  const filling = (id: string): string =>
    link.ids.includes(id)
      ? `delete Object.assign(${placeOf(id)},${objectOf(id)}).awaited;`
      : `${placeOf(id)}=${objectOf(id)};`;
  const bodyOf = (part: Part): string =>
    [...contents.get(part)!.statements, ...idsIn(part).map(filling)].join("\n");

  // The game's own effects and sources put themselves in the package's registry.
  const [shared] = link.nameOf("engine").split(".");
  const inherited = wanted.has("engine") ? `__proto__:globalThis["${shared}"]??={}` : "";
  const files = `globalThis["${link.name}"]`;
  const scripts = new Map<Part, string>();
  scripts.set(
    "engine",
    `${files}??=(()=>{const registryName="${link.name}",registry={${inherited}};
    ${first.statements.join("\n")}
    ${[...parts].map((part) => `const ${part}File={part:"${part}"};`).join("")}
    ${ids
      .filter((id) => id !== "worklet" && (partOf(id) === "engine" || link.ids.includes(id)))
      .map(registration)
      .join("\n")}
    return{first:${fromFirst}}})();`,
  );
  scripts.set(
    "rest",
    `const files=${files};files.rest??=(()=>{const${fromFirst}=files.first;
    ${bodyOf("rest")}
    return${fromRest}})();${[...parts]
      .slice(2)
      .map((part) => `files.${part}Part?.();`)
      .join("")}`,
  );
  for (const part of [...parts].slice(2)) {
    scripts.set(
      part,
      `const files=${files};(files.${part}Part??=()=>{if(!files.rest)return;files.${part}Part=()=>{};
      const${fromFirst}=files.first,${fromRest}=files.rest;
      ${bodyOf(part)}})();`,
    );
  }
  return scripts;
}
