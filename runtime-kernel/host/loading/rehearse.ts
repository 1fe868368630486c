import unit from "#unit/rehearsal/events";
import type { DecisionTree } from "../../link/containers/decision-tree.ts";
import type { SwitchSettings } from "../../link/containers/switch.ts";
import { event as eventOf } from "../../link/core.ts";
import type { Action, Event, Linked, Node, Scope, SoundSettings } from "../../link/records.ts";
import type { RehearsedEvent, Setting } from "../../link/rehearsal.ts";
import type { UnitCode } from "../../link/unit.ts";
import type { Session } from "../session.ts";
import { isUnit, mentionsOf, reach } from "./reach.ts";

/** A bank's first events use most of the code that all of them do. */
const MOST_CONSIDERED = 256;

const isGamesOwn = ({ name }: UnitCode): boolean => name.includes(".custom-");

function hasEffects(scope: Scope | undefined): boolean {
  return (
    !!scope &&
    (!!scope.features?.some(({ kind }) => kind === "inserts") || hasEffects(scope.parent))
  );
}

/** One voice of media, which is quick enough to start several times in a block. */
function isPlainSound(record: Linked): record is Node {
  return (
    record.kind === "node" &&
    (record as Node & SoundSettings).source?.kind === "media" &&
    !hasEffects(record as Node)
  );
}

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
    let sound: Node | undefined;
    for (const event of events.slice(0, MOST_CONSIDERED)) {
      const records = [...reach(session, [event], options.language, true)];
      const units = records.flatMap((record) => mentionsOf(linker, record).filter(isUnit));
      // A game's own code would not expect to be run.
      if (units.some(isGamesOwn)) continue;
      if (units.some((each) => !rehearsed.has(each))) cast.push(rehearsalOf(event, records));
      for (const each of units) rehearsed.add(each);
      if (!hasHadBursts)
        sound ??= [...reach(session, [event], options.language)].find(isPlainSound);
    }
    const inBursts = sound && eventOf({ id: 0, name: "", actions: [{ node: sound } as Action] });
    hasHadBursts ||= !!inBursts;
    if (inBursts) cast.unshift(rehearsalOf(inBursts, []));
    if (cast.length) session.sendAt(undefined, [unit, cast, inBursts]);
  }

  return (items) => void ready.then(() => session.disposed || rehearse(items));
}
