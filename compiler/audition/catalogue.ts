import { exportNames } from "../emit/layout.ts";
import { words } from "../inspect/units.ts";
import type { Exported, Program } from "../lower/program/program.ts";
import { ownLosses, reachOf, supportOf } from "../lower/program/support.ts";
import { descriptionKey, nameOrId } from "../model/names.ts";
import type { Node, Source } from "../model/nodes.ts";
import { storedValue } from "../model/properties.ts";
import { pluginTypeName } from "../model/plugins.ts";
import type { Title } from "../model/title.ts";
import type { Id } from "../model/values.ts";
import type { BusEntry, Catalogue, EventEntry, GroupEntry } from "./catalogue-types.ts";
import type { Named, ParameterEntry } from "./catalogue-types.ts";
import { curveRanges } from "./ranges.ts";

/** The range of a new parameter in Wwise. */
const USUAL_RANGE = { min: 0, max: 100 };

const byName = new Intl.Collator("en", { numeric: true });

/** Each item with its entry, sorted by name. */
function named<Item extends { id: Id; name: string }>(items: Item[]): [Item, Named][] {
  return [...exportNames(items)]
    .sort(([a], [b]) => byName.compare(a.name, b.name))
    .map(([item, name]) => [item, { id: item.id, name: item.name, export: name }]);
}

/** Events and dialogue events together, each with what it was lowered to. */
export function eventEntries(title: Title, program: Program): [Exported, EventEntry][] {
  function causesIn({ declaration }: Exported): string[] {
    const losses = ownLosses(reachOf(declaration), program.titleWide);
    return [...new Set(losses.map(({ diagnostic }) => diagnostic.cause!))];
  }
  const events = named(program.events).map(([event, entry]): [Exported, EventEntry] => {
    const { banks, support, loses, duration, media } = event;
    let bytes = 0;
    for (const file of new Set(media.flat())) bytes += program.mediaFiles.get(file)!.length;
    const causes = loses ? causesIn(event) : [];
    const facts = { banks, support, loses, causes, duration, bytes };
    return [
      event,
      { ...entry, namespace: "Events", ...facts, instrument: event.instrument || undefined },
    ];
  });
  const dialogues = named(program.dialogues).map(([event, entry]): [Exported, EventEntry] => {
    const { support, loses } = supportOf(reachOf(event.declaration), program.titleWide);
    const { banks } = title.dialogueEvents.get(event.id)!;
    return [
      event,
      { ...entry, namespace: "Dialogues", banks, support, loses, causes: causesIn(event) },
    ];
  });
  return [...events, ...dialogues].sort(([a], [b]) => byName.compare(a.name, b.name));
}

function parameterEntries(title: Title, program: Program): ParameterEntry[] {
  const ranges = curveRanges(title);
  return named(program.parameters).map(([{ id }, entry]) => {
    const { defaultValue, range: authored, builtIn } = title.parameters.get(id)!;
    const curves = ranges.get(id);
    const spanned = curves && curves.max > curves.min ? curves : undefined;
    const { min, max } = authored ?? spanned ?? USUAL_RANGE;
    return {
      ...entry,
      defaultValue,
      min: Math.min(min, defaultValue),
      max: Math.max(max, defaultValue),
      range: authored ? "project" : spanned ? "curves" : "assumed",
      builtIn: builtIn && words(builtIn),
    };
  });
}

function groupEntries(title: Title, program: Program, kind: GroupEntry["kind"]): GroupEntry[] {
  return named(kind === "state" ? program.states : program.switches).map(([group, entry]) => {
    const driver = kind === "switch" ? title.switchGroups.get(group.id)?.drivenBy : undefined;
    return {
      ...entry,
      kind,
      values: named(group.values).map(([, value]) => value),
      drivenBy: driver && nameOrId(title.descriptions, "parameter", driver.parameter),
    };
  });
}

function busEntries({ buses, plugins, descriptions }: Title, program: Program): BusEntry[] {
  const all = named(program.buses).map(([{ id }, entry]) => ({ bus: buses.get(id)!, entry }));
  const busName = (id: Id): string => nameOrId(descriptions, "bus", id);
  function effectName(id: Id): string {
    const plugin = plugins.get(id);
    if (plugin?.known) return words(plugin.known.name);
    const name = plugin && pluginTypeName(descriptions, plugin.pluginType);
    return `${name ?? nameOrId(descriptions, "plugin", id)} (not played)`;
  }
  const under = (parent: Id | undefined, depth: number): BusEntry[] =>
    all
      .filter(({ bus }) => (buses.has(bus.parent ?? 0) ? bus.parent : undefined) === parent)
      .flatMap(({ bus, entry }) => [
        {
          ...entry,
          depth,
          isAux: bus.kind === "auxBus",
          volume: storedValue(bus, "busVolume"),
          effects: (bus.effects?.slots ?? []).map(
            ({ plugin, bypassed }) => effectName(plugin) + (bypassed ? " (bypassed)" : ""),
          ),
          sends: (bus.userSends ?? []).filter(Boolean).map(busName),
          ducks: bus.ducks.map((duck) => busName(duck.bus)),
        },
        ...under(bus.id, depth + 1),
      ]);
  return under(undefined, 0);
}

function fileName({ descriptions }: Title, source: Source | undefined): string | undefined {
  if (!source || !("media" in source)) return undefined;
  return descriptions.get(descriptionKey("media", source.media))?.name?.replace(/^.*[\\/]/, "");
}

/** Metadata names few nodes, but often a sound's source file. A segment goes by its first track. */
function givenName(title: Title, node: Node | undefined): string | undefined {
  if (!node) return undefined;
  const name = title.descriptions.get(descriptionKey("node", node.id))?.name;
  if (name) return name;
  if (node.kind === "sound") return fileName(title, node.source);
  if (node.kind === "musicTrack") return fileName(title, node.clips[0]?.source);
  if (node.kind !== "musicSegment") return undefined;
  const track = givenName(title, title.nodes.get(node.children[0]));
  return track && `segment of ${track}`;
}

function nodeName(title: Title, node: Node): string {
  const kind = node.kind === "randomSequence" ? node.order : words(node.kind);
  return givenName(title, node) ?? `${kind} ${node.id}`;
}

function namesOf(title: Title): Record<string, string> {
  const names: Record<string, string> = {};
  for (const [key, { name }] of title.descriptions) {
    if (name && /^(bus|parameter|modulator|state|switch|trigger)/.test(key)) names[key] = name;
  }
  for (const node of title.nodes.values()) {
    names[descriptionKey("node", node.id)] = nodeName(title, node);
  }
  return names;
}

/** What the page's controls and its mixer show. */
export function controlEntries(
  title: Title,
  program: Program,
): Pick<Catalogue, "parameters" | "groups" | "triggers" | "buses" | "languages" | "names"> {
  return {
    parameters: parameterEntries(title, program),
    groups: [...groupEntries(title, program, "switch"), ...groupEntries(title, program, "state")],
    triggers: named(program.triggers).map(([, entry]) => entry),
    buses: busEntries(title, program),
    languages: program.languages,
    names: namesOf(title),
  };
}
