// The free functions that take a generated constant. Each of these makes one that takes names too.
import type { Dialogue } from "../../link/containers/dialogue.ts";
import type { ExternalSource } from "../../link/containers/external-source.ts";
import type { Import } from "../../link/lookup/finders.ts";
import type { Bus, Event, Parameter, State, Switch, Trigger } from "../../link/records.ts";
import { check, checkList, isObject, PLAIN_OBJECT } from "../checks.ts";
import { AUDIO } from "../handle-rules.ts";
import type { Audio, Playing } from "../handles.ts";
import * as api from "../index.ts";
import { abortable } from "../loading/retrying.ts";
import { Room } from "../rooms/rooms.ts";
import { postNamed } from "./awaited-events.ts";
import type { EventTable } from "./event-table.ts";
import { LOADABLE_OR_NAME, withLoadables } from "./loadables.ts";
import { asGiven, each, failedPost, field, from, rejecting, reporting } from "./resolvers.ts";
import { throwing, warning, type Call, type Resolver } from "./resolvers.ts";
import { isName, tableOf, type GroupTable, type Table } from "./tables.ts";

export function namedLoadWith<Named>(events: EventTable, banks: Table<Import>): Named {
  return (async (audio: Audio, items: unknown[], options?: api.LoadOptions) => {
    check("loadWith", "audio", audio, AUDIO);
    checkList("loadWith", "items", items, LOADABLE_OR_NAME);
    const loading = withLoadables(audio.session, [events, banks], items, (found) =>
      api.loadWith(audio, found, options),
    );
    return options?.signal instanceof AbortSignal ? abortable(loading, options.signal) : loading;
  }) as Named;
}

export function namedUnload<Named>(events: EventTable, banks: Table<Import>): Named {
  return (async (audio: Audio, ...items: unknown[]) => {
    check("unload", "audio", audio, AUDIO);
    const unload = (found: (Event | api.Bank)[]): Promise<void> => api.unload(audio, ...found);
    return withLoadables(audio.session, [events, banks], items, unload);
  }) as Named;
}

/** A control matches only an event's ID, so it needs none of its code. */
function eventOption(events: EventTable): Resolver {
  return field(
    "event",
    from(events, ({ outline }) => outline),
  );
}

export const namedStop = <Named>(events: EventTable): Named =>
  warning(api.stop, asGiven, eventOption(events));
export const namedStopLoops = <Named>(events: EventTable): Named =>
  warning(api.stopLoops, asGiven, eventOption(events));
export const namedPause = <Named>(events: EventTable): Named =>
  warning(api.pause, asGiven, eventOption(events));
export const namedResume = <Named>(events: EventTable): Named =>
  warning(api.resume, asGiven, eventOption(events));
export const namedBreakLoops = <Named>(events: EventTable): Named =>
  warning(api.breakLoops, asGiven, eventOption(events));
export const namedSeek = <Named>(events: EventTable): Named =>
  warning(api.seek, asGiven, asGiven, eventOption(events));

export const namedSetParameter = <Named>(parameters: Table<Parameter>): Named =>
  warning(api.setParameter, asGiven, from(parameters));
export const namedResetParameter = <Named>(parameters: Table<Parameter>): Named =>
  warning(api.resetParameter, asGiven, from(parameters));
export const namedGetParameter = <Named>(parameters: Table<Parameter>): Named =>
  rejecting(api.getParameter, asGiven, from(parameters));
export const namedPostTrigger = <Named>(triggers: Table<Trigger>): Named =>
  warning(api.postTrigger, asGiven, from(triggers));

function wholeGroup<Value>(groups: GroupTable<Value>): Resolver {
  return from(groups, ({ rows }) => Object.fromEntries(rows.map(([, id, value]) => [id, value])));
}

function groupReader<Named>(call: Call, groups: GroupTable<State | Switch>): Named {
  type Read = (owner: unknown, group: unknown) => Promise<State | Switch | undefined>;
  const read = throwing<Read>(call, asGiven, wholeGroup(groups));
  return (async (owner: unknown, group: unknown) => {
    const value = await read(owner, group);
    if (!value || !isName(group)) return value;
    return groups.get(group).rows.find(([, id]) => id === value.id)?.[0];
  }) as Named;
}

export const namedResetSwitch = <Named>(switches: GroupTable<Switch>): Named =>
  warning(api.resetSwitch, asGiven, wholeGroup(switches));
export const namedResetState = <Named>(states: GroupTable<State>): Named =>
  warning(api.resetState, asGiven, wholeGroup(states));
export const namedGetSwitch = <Named>(switches: GroupTable<Switch>): Named =>
  groupReader(api.getSwitch, switches);
export const namedGetState = <Named>(states: GroupTable<State>): Named =>
  groupReader(api.getState, states);

/** A dialogue's arguments, as they were authored. */
function asAuthored({ name, arguments: groups }: Dialogue<unknown>, values: object): object {
  const table = tableOf(
    `${name} argument`,
    groups.map((group) => [group[0], NaN, group]),
  );
  const entries = Object.entries(values).map(([key, value]) => {
    const [group, known] = table.get(key);
    const rows = known.map(([text, id]) => [text, id, text] as const);
    return [group, from(tableOf(`${group} value`, rows))(value)];
  });
  return Object.fromEntries(entries);
}

export function namedSpeak<Named>(dialogues: Table<Event>): Named {
  const speak = (speaker: Audio, name: unknown, values: object, options: object): Playing => {
    const dialogue = from(dialogues)(name) as Dialogue<unknown>;
    const isNamed = isName(name) && PLAIN_OBJECT.isType(values);
    return api.speak(speaker, dialogue, isNamed ? asAuthored(dialogue, values) : values, options);
  };
  return reporting(speak, failedPost);
}

export function namedPostExternal<Named>(
  events: EventTable,
  sources: Table<ExternalSource>,
): Named {
  const sourceOf = from(sources);
  const pairsOf = each((pair) => (Array.isArray(pair) ? [sourceOf(pair[0]), pair[1]] : pair));
  const postExternal = (poster: Audio, event: unknown, given: unknown): Playing => {
    const isIterable = isObject(given) && Symbol.iterator in given;
    const pairs = isIterable ? pairsOf([...(given as Iterable<unknown>)]) : given;
    return postNamed(poster, events, event, (owner, found) =>
      api.postExternal(owner, found, pairs as never),
    );
  };
  return reporting(postExternal, failedPost);
}

export function namedPostMidi<Named>(events: EventTable): Named {
  const postMidi = (poster: Audio, event: unknown, messages: never): Playing =>
    postNamed(poster, events, event, (owner, found) => api.postMidi(owner, found, messages));
  return reporting(postMidi, failedPost);
}

const busOption = (buses: Table<Bus>): Resolver => field("bus", from(buses));

export const namedPauseBus = <Named>(buses: Table<Bus>): Named =>
  warning(api.pauseBus, asGiven, from(buses));
export const namedResumeBus = <Named>(buses: Table<Bus>): Named =>
  warning(api.resumeBus, asGiven, from(buses));
export const namedStopBus = <Named>(buses: Table<Bus>): Named =>
  warning(api.stopBus, asGiven, from(buses));
export const namedSetBusVolume = <Named>(buses: Table<Bus>): Named =>
  warning(api.setBusVolume, asGiven, from(buses));
export const namedSetBusPan = <Named>(buses: Table<Bus>): Named =>
  warning(api.setBusPan, asGiven, from(buses));
export const namedSetBusMuted = <Named>(buses: Table<Bus>): Named =>
  warning(api.setBusMuted, asGiven, from(buses));
export const namedSetBusEmitter = <Named>(buses: Table<Bus>): Named =>
  warning(api.setBusEmitter, asGiven, from(buses));
export const namedSetAuxSends = <Named>(buses: Table<Bus>): Named =>
  warning(api.setAuxSends, asGiven, each(busOption(buses)));
export const namedCreateBus = <Named>(buses: Table<Bus>): Named =>
  throwing(api.createBus, field("parent", from(buses)));
export const namedCreateSound = <Named>(buses: Table<Bus>): Named =>
  rejecting(api.createSound, asGiven, asGiven, busOption(buses));
export const namedPlaySound = <Named>(buses: Table<Bus>): Named =>
  reporting(throwing(api.playSound, asGiven, asGiven, busOption(buses)), failedPost);
export const namedFeed = <Named>(buses: Table<Bus>): Named =>
  reporting(throwing(api.feed, asGiven, asGiven, busOption(buses)), failedPost);
export const namedFeedMicrophone = <Named>(buses: Table<Bus>): Named =>
  rejecting(api.feedMicrophone, asGiven, busOption(buses));
export const namedCreateAnalyser = <Named>(buses: Table<Bus>): Named =>
  throwing(api.createAnalyser, asGiven, busOption(buses));

export const namedCreateReverbZone = <Named>(buses: Table<Bus>): Named =>
  throwing(api.createReverbZone, asGiven, asGiven, busOption(buses));

export function namedCreateRoom<Named>(events: EventTable, buses: Table<Bus>): Named {
  function createRoom(audio: Audio, shape: api.Shape, options?: api.RoomOptions): Room {
    const tone: unknown = options?.tone;
    if (!isName(tone)) return api.createRoom(audio, shape, options);
    // An unknown name is thrown before there is a room.
    events.get(tone);
    const { emitter } = api.createRoom(audio, shape, { ...options, tone: undefined });
    return new Room(
      emitter,
      postNamed(emitter, events, tone, (owner, event) => owner.start(event)),
    );
  }
  return throwing(createRoom, asGiven, asGiven, busOption(buses));
}

export function namedProfile<Named>(buses: Table<Bus>): Named {
  const [muted, soloed] = ["muted", "soloed"].map((key) => field(key, each(from(buses))));
  return ((audio: Audio, options?: api.ProfilerOptions) => {
    const profiler = api.profile(audio, options);
    return { ...profiler, monitor: throwing(profiler.monitor, (lists) => soloed(muted(lists))) };
  }) as Named;
}
