import type { Declaration } from "../lower/code.ts";
import type { LoweredEvent, Program } from "../lower/program/program.ts";
import { shard, type Shard } from "../lower/program/shard.ts";
import { distinctNames, moduleNames } from "./distinct-names.ts";
import { camelCase, toIdentifier } from "./identifiers.ts";
import type { Linking } from "./module-file.ts";

/** Where everything goes in the output, and what it is called there. */
export interface Layout extends Linking {
  program: Program;
  /** The declarations of each module that holds any, and of each bank's. */
  modules: Map<Shard, { path: string; declarations: Declaration[] }>;
  eventNames: Map<LoweredEvent, string>;
  events: Map<Declaration, LoweredEvent>;
}

export function exportNames<Item extends { id: number; name: string }>(
  items: readonly Item[],
): Map<Item, string> {
  return distinctNames(items, toIdentifier);
}

/** Its Wwise name is there to be read; its role and ID make it unique. */
function constantName({ head: { name = "", role, id } }: Declaration): string {
  const stem = camelCase(name).slice(0, 40);
  return `${stem ? stem + role[0].toUpperCase() + role.slice(1) : role}_${id}`;
}

export function layOut(program: Program): Layout {
  const eventNames = exportNames(program.events);
  const events = new Map(program.events.map((event) => [event.declaration, event]));
  const taken = new Set(eventNames.values());
  const bankNames = moduleNames(program.banks);
  const homes = new Map<Declaration, { path: string; name: string }>();
  const modules: Layout["modules"] = new Map();

  for (const [key, declarations] of shard(program)) {
    if (typeof key === "string" && !declarations.length) continue;
    const path = typeof key === "string" ? `graph/${key}.ts` : `banks/${bankNames.get(key)}.ts`;
    modules.set(key, { path, declarations });
    for (const declaration of declarations) {
      const event = events.get(declaration);
      let name = event ? eventNames.get(event)! : constantName(declaration);
      if (!event) while (taken.has(name)) name += "_";
      taken.add(name);
      homes.set(declaration, { path, name });
    }
  }
  return { program, modules, homes, eventNames, events };
}
