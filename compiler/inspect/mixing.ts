import { shownValue } from "../model/curves.ts";
import type { Mixable, Node, NodeBase } from "../model/nodes.ts";
import { pluginTypeName, type PluginRow, type PluginValue } from "../model/plugins.ts";
import { storedValue, traitsOf } from "../model/properties.ts";
import type { Title } from "../model/title.ts";
import type { Controls, Curve, Id, Property, Rtpc } from "../model/values.ts";
import { pluginDefinitions } from "../effects/index.ts";
import { groupLabel, label, noteLines, valueLabel } from "./labels.ts";
import { midiInputLabel } from "./midi.ts";
import { line, phrase, type Outline } from "./outline.ts";
import { propertyValue, rounded, suffix, unitOf, words } from "./units.ts";

const SILENCE_DECIBELS = -96.3;

/** A curve's y in its property's own unit. */
function unscaled({ scaling }: Curve, y: number): number {
  const value = shownValue(scaling, y);
  if (scaling !== "decibels") return value;
  return Math.min(Math.max(value, SILENCE_DECIBELS), -SILENCE_DECIBELS);
}

export function rtpcLine(title: Title, rtpc: Rtpc, unit = unitOf(rtpc.property)): Outline {
  const { property, input, curve } = rtpc;
  const { kind, id } = input;
  const driver =
    kind === "state" || kind === "switch"
      ? groupLabel(title, { kind, id })
      : kind === "midi"
        ? midiInputLabel(title, id)
        : label(title, kind, id);
  const points = curve.points.map(
    ({ x, y }) => `${rounded(x)} → ${rounded(unscaled(curve, y))}${unit}`,
  );
  return line(`${words(property)} follows ${kind} ${driver}: ${points.join(", ")}`);
}

function controlLines(title: Title, { rtpcs, states }: Controls, unitFor = unitOf): Outline[] {
  const stateLines = states.flatMap((binding) => {
    const group = { kind: "state", id: binding.group } as const;
    return binding.states.flatMap(({ id, values }) => {
      const offsets = Object.entries(values).flatMap(([property, value]) =>
        value ? [`${words(property)} ${rounded(value)}${unitFor(property)}`] : [],
      );
      const state = `${groupLabel(title, group)}=${valueLabel(title, group, id)}`;
      return offsets.length > 0 ? [line(`in state ${state}: ${offsets.join(", ")}`)] : [];
    });
  });
  return [...rtpcs.map((rtpc) => rtpcLine(title, rtpc, unitFor(rtpc.property))), ...stateLines];
}

function settingText(value: PluginValue | PluginRow): string {
  if (Array.isArray(value)) return `[${value.map(settingText).join(" ")}]`;
  if (typeof value === "object") {
    const cells = Object.entries(value).map(([key, cell]) => `${key} ${settingText(cell)}`);
    return `(${cells.join(", ")})`;
  }
  return typeof value === "number" ? rounded(value) : String(value);
}

export function pluginLine(title: Title, role: string, id: Id): Outline {
  const plugin = title.plugins.get(id);
  const heading = `${role} ${label(title, "plugin", id)}`;
  if (!plugin) return line(`${heading}: in no bank`);
  const { known, pluginType } = plugin;
  const fields = pluginDefinitions.find(({ name }) => name === known?.name)?.fields;
  const unitFor = (key: string): string => {
    const field = fields?.[key];
    return suffix(field && "unit" in field ? field.unit : undefined);
  };
  const settings = Object.entries(known?.settings ?? {}).map(
    ([key, value]) => `${words(key)} ${settingText(value)}${unitFor(key)}`,
  );
  return line(
    `${heading}: ${known?.name ?? `unsupported plug-in ${pluginTypeName(title.descriptions, pluginType)}`}`,
    [
      ...(settings.length > 0 ? [line(settings.join(", "))] : []),
      ...controlLines(title, plugin, unitFor),
      ...noteLines(title, "plugin", id),
    ],
  );
}

function positioningLines(title: Title, { positioning }: Mixable): Outline[] {
  if (!positioning?.listenerRelative) return [];
  const { attenuation, attenuationEnabled, spatialisation } = positioning;
  const id = attenuationEnabled ? attenuation : undefined;
  const curve = id ? title.attenuations.get(id)?.curves.dryVolume : undefined;
  const reach = typeof curve === "object" ? curve.points.at(-1)?.x : undefined;
  const text = phrase(
    spatialisation !== "none" && `by ${words(spatialisation)}`,
    !!id && `attenuation ${label(title, "attenuation", id)}`,
    reach !== undefined && `up to distance ${rounded(reach)}`,
  );
  return text ? [line(`3D: ${text}`)] : [];
}

/** The object's own properties, with their random ranges. */
export function propertiesOf(object: Mixable): string[] {
  const { properties, randomisers } = object;
  // Every bus stores these, though they act only on an HDR bus or a centre speaker.
  const isIdle = (property: Property): boolean => {
    const { reach } = traitsOf(property)!;
    return reach === "center" || (reach === "hdrBus" && !("hdr" in object && object.hdr));
  };
  const stored = Object.keys({ ...properties, ...randomisers }) as Property[];
  const set = stored.filter((property) => !isIdle(property));
  return set.map((property) =>
    propertyValue(property, {
      value: storedValue(object, property),
      random: randomisers[property],
    }),
  );
}

/** What the object itself adds: controls, effects, sends, positioning and its limit. */
export function mixingLines(title: Title, object: Mixable): Outline[] {
  const { effects, userSends = [], usesGameSends, limit } = object;
  const effectLines = (effects?.slots ?? []).map(({ plugin, bypassed, rendered }) => {
    const state = rendered ? "rendered " : bypassed || effects?.bypassAll ? "bypassed " : "";
    return pluginLine(title, `${state}effect`, plugin);
  });
  const sends = userSends.flatMap((bus, slot) =>
    bus ? [line(`user send ${slot}`, [busLine(title, bus, false)])] : [],
  );
  return [
    ...controlLines(title, object),
    ...effectLines,
    ...sends,
    ...(usesGameSends ? [line("uses the game's sends")] : []),
    ...positioningLines(title, object),
    ...(limit.max > 0
      ? [line(`at most ${limit.max} at once${limit.global ? "" : " on each emitter"}`)]
      : []),
  ];
}

/** The sends of a send's bus are left out, since they may lead back. */
function busLine(title: Title, id: Id, showsSends: boolean): Outline {
  const bus = title.buses.get(id);
  const name = label(title, "bus", id);
  if (!bus) return line(`bus ${name}: in no bank`);
  const ducks = bus.ducks.map((duck) =>
    line(`ducks ${label(title, "bus", duck.bus)} by ${rounded(duck.volume)} dB`),
  );
  return line(phrase(`${words(bus.kind)} ${name}`, ...propertiesOf(bus)), [
    ...mixingLines(title, showsSends ? bus : { ...bus, userSends: [] }),
    ...ducks,
    ...noteLines(title, "bus", id),
  ]);
}

/** The buses from this one to the output. */
export function routeLine(title: Title, first: Id): Outline {
  const route: Id[] = [];
  for (let id: Id | undefined = first; id; id = title.buses.get(id)?.parent) route.push(id);
  const buses = route.map((id) => busLine(title, id, true));
  const names = route.map((id) => label(title, "bus", id));
  const isPlain = (bus: Outline, index: number): boolean =>
    bus.children.length === 0 && bus.text === `bus ${names[index]}`;
  return line(
    `route: ${names.join(" → ")}`,
    buses.filter((bus, index) => !isPlain(bus, index)),
  );
}

/** Nearest first. */
export function ancestorsOf(title: Title, { parent }: NodeBase): Node[] {
  const above = parent === undefined ? undefined : title.nodes.get(parent);
  return above ? [above, ...ancestorsOf(title, above)] : [];
}
