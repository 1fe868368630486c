import { compareText } from "../input/file.ts";
import { ignore } from "./audit.ts";
import { GROUPINGS, type Authored } from "./document/authored.ts";
import type { Project } from "./document/project.ts";
import { targetOf, typeOf } from "./objects/action.ts";
import { entriesOf } from "./objects/decision-tree.ts";
import { NODE_READERS } from "./objects/index.ts";
import { overrider } from "./objects/mixing.ts";
import { segmentOf, stingersOf } from "./objects/music.ts";
import { clipsOf, subTracksOf } from "./objects/timeline.ts";
import { bridgeOf, rulesOf } from "./objects/transitions.ts";

export const INIT_BANK_NAME = "Init";
const EVENT_TAGS = ["Event", "DialogueEvent"];
/** The bit of an inclusion's filter that takes events. The others take structures and media. */
const TAKES_EVENTS = 1;

/** What the project's banks would hold: each object with the names of its banks, sorted. */
export interface BankContents {
  names: string[];
  events: Map<Authored, string[]>;
  nodes: Map<Authored, string[]>;
}

function isEvent({ tag }: Authored): boolean {
  return EVENT_TAGS.includes(tag);
}

/** The events and nodes that an event or a node can start. */
function startedBy(object: Authored): (Authored | undefined)[] {
  if (object.tag === "Event") {
    const starts = (action: Authored): boolean =>
      /^(play|postEvent)$/.test(typeOf(action)?.kind ?? "");
    return object.children().filter(starts).map(targetOf);
  }
  if (object.tag === "MusicTrack") {
    return subTracksOf(object)
      .flatMap(clipsOf)
      .map((clip) =>
        clip.tag === "MusicClipMidi"
          ? overrider(object, "OverrideMidiTarget").reference("MidiTarget")
          : clip.reference("PostEventTarget"),
      );
  }
  if (object.tag === "Sound") return [];
  return [
    ...object.children(),
    ...entriesOf(object).map(({ node }) => node),
    ...stingersOf(object).map(segmentOf),
    ...rulesOf(object).map(bridgeOf),
  ];
}

/** All that some objects need, and the nodes above those. */
function reachOf(roots: Authored[], excluded: Set<Authored>): Set<Authored> {
  const reached = new Set(roots);
  const above = new Set<Authored>();
  const add = (object?: Authored): void => {
    if (!object?.included || excluded.has(object)) return;
    const { tag, holder } = object;
    if (NODE_READERS.has(tag) || [...EVENT_TAGS, ...GROUPINGS].includes(tag)) reached.add(object);
    else ignore(holder ?? object, `${object.label}, which is of a kind that is not known`);
  };
  for (const object of reached) {
    startedBy(object).forEach(add);
    for (let node = object.parent; node && !above.has(node); node = node.parent) {
      above.add(node);
      stingersOf(node).map(segmentOf).forEach(add);
    }
  }
  return new Set([...reached, ...above]);
}

function isUnder(object: Authored | undefined, holders: Set<Authored>): boolean {
  return !!object && (holders.has(object) || isUnder(object.holder, holders));
}

/** A SoundBank that lists a sound takes the events that act on it. */
function eventsOf(
  bank: Authored,
  events: Authored[],
): { taken: Authored[]; excluded: Set<Authored> } {
  const { project } = bank;
  const listed = bank
    .elements("ObjectInclusionList/ObjectRef")
    .filter(({ attributes }) => Number(attributes.Filter ?? TAKES_EVENTS) & TAKES_EVENTS)
    .flatMap((link) => project.unitsInFolder(link) ?? project.follow(link, bank) ?? []);
  const included = new Set(listed);
  const exclusions = bank.elements("ObjectExclusionList/ObjectRef");
  const excluded = new Set(exclusions.flatMap((link) => project.find(link) ?? []).filter(isEvent));
  const isListed = (event: Authored): boolean =>
    isUnder(event, included) ||
    event
      .children()
      .map(targetOf)
      .some((target) => target && NODE_READERS.has(target.tag) && isUnder(target, included));
  return { taken: events.filter((event) => !excluded.has(event) && isListed(event)), excluded };
}

function workUnitOf(object: Authored): Authored {
  return object.tag === "WorkUnit" ? object : workUnitOf(object.holder!);
}

/**
 * A bank's exclusions of sounds only say which file holds their media, and every event fetches its
 * own. So only those of events are followed.
 */
export function planBanks(project: Project): BankContents {
  const events = project.every(...EVENT_TAGS);
  const banks = new Map([[INIT_BANK_NAME, new Set<Authored>()]]);
  for (const bank of project.every("SoundBank")) {
    const { taken, excluded } = eventsOf(bank, events);
    banks.set(bank.name, reachOf(taken, excluded));
  }

  const { settings } = project;
  const hasAutoBanks = settings.flag("AutoSoundBankEnabled");
  const hasOneEach = hasAutoBanks && settings.flag("AutoSoundBankAllEvents");
  const placed = new Set(hasOneEach ? [] : [...banks.values()].flatMap((bank) => [...bank]));
  const taken = new Set([...banks.keys()].map((name) => name.toLowerCase()));
  const groups = new Map<string, Authored[]>();
  for (const event of events.filter((each) => !placed.has(each))) {
    const { name } = hasAutoBanks ? event : workUnitOf(event);
    const free = taken.has(name.toLowerCase()) ? `${name}_Events` : name;
    if (!groups.get(free)?.push(event)) groups.set(free, [event]);
  }
  for (const [name, own] of groups) {
    // An event that a SoundBank holds stays there alone, as it would in the generated banks.
    const reach = [...reachOf(own, new Set())];
    const held = reach.filter((each) => hasAutoBanks || !isEvent(each) || !placed.has(each));
    banks.set(name, new Set(held));
  }

  // Wwise also defines one for each aux bus, which a game may load.
  for (const { name } of hasAutoBanks ? project.every("AuxBus") : []) {
    if (!banks.has(name)) banks.set(name, new Set());
  }

  const contents: BankContents = {
    names: [...banks.keys()].sort(compareText),
    events: new Map(),
    nodes: new Map(),
  };
  for (const name of contents.names) {
    for (const object of banks.get(name)!) {
      if (GROUPINGS.includes(object.tag)) continue;
      const home = isEvent(object) ? contents.events : contents.nodes;
      if (!home.get(object)?.push(name)) home.set(object, [name]);
    }
  }
  return contents;
}
