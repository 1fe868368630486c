import type { Action } from "../../../model/events.ts";
import { nameToId } from "../../../model/names.ts";
import type { Id } from "../../../model/values.ts";
import { playedBy, playOf, stopOf } from "../actions.ts";
import type { Above, Graph } from "../graph.ts";
import { idOf, isHash } from "../ids.ts";
import { entriesOf, own, type Library } from "../library.ts";
import { edgeTo, sound } from "../schema/nodes.ts";

export function eventIdOf({ json }: Library, name: string): Id {
  const given = own(json.metadata.Events, name)?.eventID ?? (isHash(name) ? name : undefined);
  return given ? idOf(given) : nameToId(name);
}

/** Where an event has no program, the catalog says what it stops. */
export function addCatalogStops(library: Library): void {
  const { json, sfx, title } = library;
  for (const [name, { eventsStoppedBy }] of entriesOf(json.metadata.Events)) {
    const played = playedBy(title.events.get(eventIdOf(library, name)));
    for (const stopper of eventsStoppedBy) {
      if (own(sfx.programs, stopper) || own(json.music.eventStops, stopper)) continue;
      title.events.get(eventIdOf(library, stopper))?.actions.unshift(...played.map(stopOf));
    }
  }
}

/** With no program, an event plays the first of its media. */
export function flatActions(graph: Graph, name: string, above: Above): Action[] | undefined {
  const { library } = graph;
  const path = ["eventMedia", name];
  const refs = own(library.json.eventMedia, name) ?? [];
  const [first] = refs.map((ref, index) => library.mediaId(ref, [...path, index]));
  if (!first) return undefined;
  if (!library.listedMedia.has(first) && !library.title.media.has(first)) return [];
  const entry = { key: name, path, json: sound.parse({ type: "sound", mediaId: first }) };
  return [playOf(graph.follow(edgeTo(name), path, above, entry), edgeTo(name))];
}
