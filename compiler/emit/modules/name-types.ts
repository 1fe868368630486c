import type { Listed } from "../../lower/program/listed.ts";
import type { ExportedGroup } from "../../lower/program/program.ts";

type Named = readonly { name: string }[];

const valuesOf = (groups: ExportedGroup[]): Named => groups.flatMap(({ values }) => values);

const UNIONS: Record<string, (listed: Listed) => Named> = {
  EventName: ({ events }) => events,
  BankName: ({ banks }) => banks,
  BusName: ({ buses }) => buses,
  ParameterName: ({ parameters }) => parameters,
  TriggerName: ({ triggers }) => triggers,
  StateGroupName: ({ states }) => states,
  StateName: ({ states }) => valuesOf(states),
  SwitchGroupName: ({ switches }) => switches,
  SwitchName: ({ switches }) => valuesOf(switches),
};

/** All that `nameTypes` declares. */
export const NAME_TYPES: string[] = [...Object.keys(UNIONS), "Names"];

function union(items: Named): string {
  const names = new Set(items.map(({ name }) => JSON.stringify(name)));
  return [...names].sort().join(" | ") || "never";
}

function byName<Item extends { name: string }>(
  items: Item[],
  typeOf: (item: Item) => string,
): string {
  const types = new Map(items.map((item) => [JSON.stringify(item.name), typeOf(item)]));
  return `{ ${[...types].map(([name, type]) => `${name}: ${type}`).join("; ")} }`;
}

/** The statements that declare a title's names as types. They import nothing. */
export function nameTypes(listed: Listed): string[] {
  const fields = [
    "event: EventName",
    "bank: BankName",
    "bus: BusName",
    "parameter: ParameterName",
    "trigger: TriggerName",
    `externalSource: ${union(listed.externalSources)}`,
    `states: ${byName(listed.states, ({ values }) => union(values))}`,
    `switches: ${byName(listed.switches, ({ values }) => union(values))}`,
    `dialogues: ${byName(listed.dialogues, ({ declaration }) => declaration.head.typeArgument!)}`,
  ];
  return [
    ...Object.entries(UNIONS).map(([name, of]) => `export type ${name} = ${union(of(listed))};`),
    `export interface Names { ${fields.join("; ")} }`,
  ];
}
