import { nameToId } from "../../model/names.ts";
import { mentionsOf, type Declaration } from "../code/expression.ts";
import type { Program } from "./program.ts";
import { referencesOf } from "./support.ts";

/** The modules that every bank may import, lowest first. */
export const LAYERS = ["syncs", "mixer", "shared"] as const;

/** A layer, or the bank or set of banks whose events alone reach a declaration. */
export type Shard = (typeof LAYERS)[number] | Program["banks"][number] | `banks_${number}`;

/**
 * Gives each declaration a module. Whatever a declaration refers to is reached by all that reach
 * it, so it is in the same module or a lower one, and imports cannot form a cycle.
 */
function assignShards(program: Program): Map<Declaration, Shard> {
  const shards = new Map<Declaration, Shard>();
  const claim = (roots: { declaration: Declaration }[], shard: Shard): void => {
    const pending = roots.map(({ declaration }): [Declaration, Shard] => [declaration, shard]);
    for (const [declaration, claimant] of pending) {
      const owner = shards.get(declaration);
      if (owner === claimant || LAYERS.some((layer) => layer === owner)) continue;
      const settled = owner ? "shared" : claimant;
      shards.set(declaration, settled);
      for (const reference of referencesOf(declaration).references)
        pending.push([reference, settled]);
    }
  };
  const { parameters, states, switches, triggers, externalSources } = program;
  claim([...parameters, ...states, ...switches, ...triggers, ...externalSources], "syncs");
  claim(program.buses, "mixer");
  for (const bank of program.banks) {
    claim(
      bank.events.filter(({ banks }) => banks.length === 1),
      bank,
    );
  }
  // A title may list nearly every event in two banks, and tsc's time is quadratic in a module.
  for (const event of program.events.filter(({ banks }) => banks.length > 1))
    claim([event], `banks_${nameToId(event.banks.join())}`);
  claim([...program.events.filter(({ banks }) => !banks.length), ...program.dialogues], "shared");
  return shards;
}

/** Each module's declarations, every one after those that it needs in order to be evaluated. */
export function shard(program: Program): Map<Shard, Declaration[]> {
  const shards = assignShards(program);
  const modules = new Map<Shard, Declaration[]>(
    [...LAYERS, ...program.banks, ...new Set(shards.values())].map((key) => [key, []]),
  );
  const placed = new Map<Declaration, boolean>();

  const place = (declaration: Declaration): void => {
    if (placed.get(declaration)) return;
    const { role, id } = declaration.head;
    // A bundler would turn this into a silent undefined.
    if (placed.has(declaration)) throw new Error(`The constant for ${role} ${id} needs itself.`);
    placed.set(declaration, false);
    for (const needed of mentionsOf(declaration.value).eager) place(needed);
    placed.set(declaration, true);
    modules.get(shards.get(declaration)!)!.push(declaration);
  };
  // Sorted, so that a module's order does not depend on which bank reached it first.
  const keyOf = ({ head }: Declaration): string =>
    `${head.role === "event" ? 0 : 1}${head.role}${head.id}`;
  const keyed = [...shards.keys()].map((declaration) => ({ declaration, key: keyOf(declaration) }));
  for (const { declaration } of keyed.sort((a, b) => (a.key < b.key ? -1 : 1))) place(declaration);
  return modules;
}
