import unit from "#unit/rehearsal/events";
import type { DecisionTree } from "../../link/containers/decision-tree.ts";
import type { SwitchSettings } from "../../link/containers/switch.ts";
import type { Event, Linked } from "../../link/records.ts";
import type { RehearsedEvent, Setting } from "../../link/rehearsal.ts";
import type { UnitCode } from "../../link/unit.ts";
import type { Session } from "../session.ts";
import { isUnit, mentionsOf, reach } from "./reach.ts";

/** A bank's first events use most of the code that all of them do. */
const MOST_CONSIDERED = 256;
/** An event that reaches no more than this is quick enough to post several times in a block. */
const MOST_RECORDS_FOR_BURSTS = 24;

const isGamesOwn = ({ name }: UnitCode): boolean => name.includes(".custom-");

/** The values that lead a record to its first or second choice, if it chooses by any. */
function settingFor(
  record: Partial<DecisionTree<unknown> & SwitchSettings>,
  choice: number,
): Setting {
  const { groups, paths, group, cases } = record;
  const keys = paths?.filter(({ leaf }) => leaf)[choice]?.keys;
  if (groups && keys) return groups.map((each, at) => [each, keys[at]]);
  const key = Object.keys(cases ?? {}).at(choice);
  return group && key ? [[group, +key]] : [];
}

function rehearsalOf(event: Linked, records: Linked[]): RehearsedEvent {
  const [first, second] = [0, 1].map((choice) =>
    records.flatMap((record) => settingFor(record as {}, choice)),
  );
  return { event: event as Event, settings: second.length ? [first, second, first] : [first] };
}

/**
 * Returns the function that has the engine play, unheard, those of some loaded events whose code has
 * not been run that way. It waits for `ready`.
 */
export function rehearsing(
  session: Session,
  ready: Promise<unknown>,
): (items: readonly Linked[]) => void {
  const rehearsed = new Set<UnitCode>();
  let hasHadBursts = false;

  function rehearse(items: readonly Linked[]): void {
    const { linker, options } = session;
    const events = [...reach(session, items, options.language)].filter(
      ({ kind }) => kind === "event",
    );
    const cast: RehearsedEvent[] = [];
    let lightest: { event: Linked; weight: number } | undefined;
    for (const event of events.slice(0, MOST_CONSIDERED)) {
      const records = [...reach(session, [event], options.language, true)];
      const units = records.flatMap((record) => mentionsOf(linker, record).filter(isUnit));
      // A game's own code would not expect to be run.
      if (units.some(isGamesOwn)) continue;
      if (units.some((each) => !rehearsed.has(each))) cast.push(rehearsalOf(event, records));
      for (const each of units) rehearsed.add(each);
      const weight = records.length + units.length;
      const sounds = records.some(({ kind }) => kind === "media");
      if (sounds && weight < (lightest?.weight ?? MOST_RECORDS_FOR_BURSTS))
        lightest = { event, weight };
    }
    const inBursts = hasHadBursts ? undefined : lightest?.event;
    hasHadBursts ||= !!inBursts;
    if (inBursts) cast.unshift(rehearsalOf(inBursts, []));
    if (cast.length) session.sendAt(undefined, [unit, cast, inBursts]);
  }

  return (items) => void ready.then(() => session.disposed || rehearse(items));
}
