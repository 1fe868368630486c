import type { EventReport, Report } from "../emit/report.ts";

/** What a regeneration did to a title's events, by their Wwise names. */
export interface EventChanges {
  added: string[];
  removed: string[];
  support: { name: string; from: EventReport["support"]; to: EventReport["support"] }[];
}

export function eventChanges(before: Report, after: Report): EventChanges {
  const [old, current] = [before, after].map(
    ({ events }) => new Map(events.map(({ name, support }) => [name, support])),
  );
  return {
    added: [...current.keys()].filter((name) => !old.has(name)).sort(),
    removed: [...old.keys()].filter((name) => !current.has(name)).sort(),
    support: [...current].flatMap(([name, to]) => {
      const from = old.get(name);
      return from && from !== to ? [{ name, from, to }] : [];
    }),
  };
}

export function describeChanges({ added, removed, support }: EventChanges): string[] {
  return [
    ...added.map((name) => `+ ${name}`),
    ...removed.map((name) => `- ${name}`),
    ...support.map(({ name, from, to }) => `~ ${name}: support ${from} -> ${to}`),
  ];
}
