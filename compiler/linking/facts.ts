import { Printed } from "./print.ts";
import type { Piece, Program } from "./program.ts";
import type { Facts } from "./simplify.ts";
import type { Node } from "./syntax.ts";

/** What a development build goes by, in which nothing is dropped but what no code names. */
export const NO_FACTS: Facts = {
  isGiven: () => true,
  isRead: () => true,
  isShared: () => true,
  isGivenToCore: () => true,
  constantOf: () => undefined,
  oneLinerOf: () => undefined,
  isCalledFromOutside: () => true,
};

/** Every word of some scripts. One that follows a dot is there with the dot too. */
export function wordsIn(scripts: string[]): Set<string> {
  const spelled = new Set(scripts.flatMap((script) => script.match(/\.?[\w$]+/g) ?? []));
  return new Set([...spelled].flatMap((word) => [word, word.replace(".", "")]));
}

/** Only a game that has an effect or a source of its own spells this. */
const CUSTOM_PLUGINS = "settingNames";

/** What the linker's own code does with the stand-ins of units. */
const LINKER_READS = ["standIn", "awaited"];

/** Facts that keep the questions to which they have said no, as those answers can change. */
function doubting(facts: Facts, doubts: (() => boolean)[]): Facts {
  const watched = (ask: (name: string) => boolean) => (name: string) =>
    ask(name) || !doubts.push(() => ask(name));
  return {
    ...facts,
    isGiven: watched(facts.isGiven),
    isRead: watched(facts.isRead),
    isGivenToCore: watched(facts.isGivenToCore),
  };
}

/**
 * Works out what a build of some units can reach, given every word in the game's scripts. It starts
 * from nothing being read or given, and adds what the code that is left then does, until no more
 * appears. Given the facts of the `whole` build, it finds those that hold until the rest has come.
 */
export function factsOf(
  program: Program,
  ids: string[],
  gameWords: Set<string>,
  whole?: Facts,
): Facts {
  const { privateNames, recordNames, calledNames, pluginNames, named } = program;
  const isCalledFromOutside = (name: string): boolean =>
    calledNames.has(name) || (gameWords.has(CUSTOM_PLUGINS) && pluginNames.has(name));
  const reads = new Set(LINKER_READS);
  const gives = new Set<string>();
  const unitsGive = new Set<string>();
  const facts: Facts = {
    isGiven(name) {
      // Code that asks is about to read it, and so would bring whatever gives it.
      reads.add(name);
      if (gives.has(name)) return true;
      return recordNames.has(name) ? gameWords.has(name) : !privateNames.has(name);
    },
    isRead: (name) => reads.has(name) || isCalledFromOutside(name),
    isShared: (name) => !privateNames.has(name),
    isGivenToCore: whole?.isGivenToCore ?? ((name) => unitsGive.has(name) || gameWords.has(name)),
    constantOf: (name) => program.valueOf(name),
    oneLinerOf: (name) => program.oneLiners.get(name),
    isCalledFromOutside,
  };

  const live = new Set<Piece>(program.pieces.filter(({ names }) => !names.length));
  const doubtsOf = new Map<Piece, (() => boolean)[]>();
  function follow(piece: Piece): void {
    doubtsOf.set(piece, []);
    if (whole && program.fillingOf(piece, whole)) return;
    const consider = (node: Node): void => void printed.add(node);
    const printed: Printed = new Printed(program, {
      ...doubting(facts, doubtsOf.get(piece)!),
      consider,
    });
    printed.add(piece.node);
    for (const used of printed.pieces) live.add(used);
    for (const name of printed.reads) reads.add(name);
    for (const name of printed.gives) gives.add(name);
    if (!piece.isCore) for (const name of printed.gives) unitsGive.add(name);
  }

  const exports = ids.flatMap((id) => [...(program.units.get(id) ?? [])]);
  const count = (): number => live.size + reads.size + gives.size + unitsGive.size;
  for (let before = -1; before < count();) {
    before = count();
    for (const [name, local] of exports.filter(([name]) => facts.isRead(name))) {
      gives.add(name);
      live.add(named.get(local)!);
    }
    for (const piece of live) {
      if (doubtsOf.get(piece)?.some((ask) => ask()) ?? true) follow(piece);
    }
  }
  return facts;
}
