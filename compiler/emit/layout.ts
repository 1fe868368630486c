import type { Declaration } from "../lower/code/expression.ts";
import type { LoweredEvent, Program } from "../lower/program/program.ts";
import { shard, type Shard } from "../lower/program/shard.ts";
import { constantNames } from "./constant-names.ts";
import { distinctNames, moduleNames } from "./distinct-names.ts";
import { toIdentifier } from "./identifiers.ts";
import type { Linking } from "./module-file.ts";

/** Where everything goes in the output, and what it is called there. */
export interface Layout extends Linking {
  program: Program;
  /** The declarations of each module that holds any, and of each bank's. */
  modules: Map<Shard, { path: string; declarations: Declaration[] }>;
  eventNames: Map<LoweredEvent, string>;
  events: Map<Declaration, LoweredEvent>;
}

/** What each of `wanted` is exported as. That does not depend on which others are wanted. */
export function exportNames<Item extends { id: number; name: string }>(
  items: readonly Item[],
  wanted = items,
): Map<Item, string> {
  const names = distinctNames(items, toIdentifier);
  return wanted === items ? names : new Map(wanted.map((item) => [item, names.get(item)!]));
}

/** What a bank's own module exports the bank as. An event has the first claim to the name. */
export function bankExport({ eventNames }: Layout, { events }: Program["banks"][number]): string {
  const taken = new Set(events.map((event) => eventNames.get(event)));
  let name = "Bank";
  while (taken.has(name)) name += "_";
  return name;
}

export function layOut(program: Program): Layout {
  const eventNames = exportNames(program.events);
  const events = new Map<Declaration, LoweredEvent>(
    program.events.map((event) => [event.declaration, event]),
  );
  const shards = shard(program);
  const constants = [...shards.values()].flat().filter((declaration) => !events.has(declaration));
  const names = constantNames(constants, eventNames.values());
  const bankNames = moduleNames(program.banks);
  const homes = new Map<Declaration, { path: string; name: string }>();
  const modules: Layout["modules"] = new Map();

  for (const [key, declarations] of shards) {
    if (typeof key === "string" && !declarations.length) continue;
    const path = typeof key === "string" ? `graph/${key}.ts` : `banks/${bankNames.get(key)}.ts`;
    modules.set(key, { path, declarations });
    for (const declaration of declarations) {
      const event = events.get(declaration);
      const name = event ? eventNames.get(event)! : names.get(declaration)!;
      homes.set(declaration, { path, name });
    }
  }
  return { program, modules, homes, eventNames, events };
}
