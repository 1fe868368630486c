import type { PluginSettings, PluginValue } from "../model/plugins.ts";
import type { Controls, Curve, Range, Rtpc } from "../model/values.ts";
import type { Field, SettingBounds } from "./definition.ts";

/** Stands in for the infinite ends of a dB curve, so that two of them can be added. */
const BEYOND_ANY_RANGE = 1e9;

/** How far `controls` can take each setting, within its field's range. */
export function boundSettings(
  fields: Record<string, Field>,
  settings: PluginSettings,
  controls: Controls,
): SettingBounds<PluginSettings> {
  const varying = controlledKeys(controls);
  const lowest = { ...settings };
  const highest = { ...settings };
  for (const [key, value] of Object.entries(settings)) {
    const field = fields[key];
    if (!field || Array.isArray(value)) continue;
    const base = "choices" in field ? field.choices.indexOf(String(value)) : Number(value);
    const { min, max } = reach(base, key, controls);
    lowest[key] = limit(min, field, Math.floor);
    highest[key] = limit(max, field, Math.ceil);
  }
  return { lowest, highest, varying };
}

export function controlledKeys({ rtpcs, states }: Controls): Set<string> {
  return new Set([
    ...rtpcs.map((rtpc) => rtpc.property),
    ...states.flatMap((group) => group.states.flatMap((state) => Object.keys(state.values))),
  ]);
}

function reach(base: number, key: string, controls: Controls): Range {
  const rtpcs = controls.rtpcs.filter((rtpc) => rtpc.property === key && rtpc.curve.points.length);
  const replacing = rtpcs.filter((rtpc) => rtpc.accumulation === "replace");
  // Only a game parameter always has a value; without one, the base may show through.
  const replaced = replacing.some((rtpc) => rtpc.input.kind === "parameter");
  let range = span([...(replaced ? [] : [base]), ...replacing.flatMap(({ curve }) => ends(curve))]);
  for (const group of controls.states) {
    const offsets = span([0, ...group.states.map((state) => state.values[key] ?? 0)]);
    range = { min: range.min + offsets.min, max: range.max + offsets.max };
  }
  return rtpcs.reduce(accumulate, range);
}

function accumulate({ min, max }: Range, rtpc: Rtpc): Range {
  const combine = (value: number, y: number): number[] => {
    if (rtpc.accumulation === "replace") return [value];
    if (rtpc.accumulation === "add") return [value + y];
    if (rtpc.accumulation === "multiply") return [value * y];
    // Filters add or take the greater, as the project chooses.
    return rtpc.accumulation === "filter" ? [value + y, Math.max(value, y)] : [Math.max(value, y)];
  };
  const reached = ends(rtpc.curve).flatMap((y) => [...combine(min, y), ...combine(max, y)]);
  return span(rtpc.input.kind === "parameter" ? reached : [min, max, ...reached]);
}

/** Every shape and scaling is monotonic, so a curve's extremes are at its points. */
function ends(curve: Curve): number[] {
  const { min, max } = span(curve.points.map((point) => point.y));
  return [min, max].map((y) =>
    within(scale(y, curve.scaling), -BEYOND_ANY_RANGE, BEYOND_ANY_RANGE),
  );
}

function scale(y: number, scaling: Curve["scaling"]): number {
  if (scaling === "decibels") return (y > 0 ? -20 : 20) * Math.log10(Math.max(0, 1 - Math.abs(y)));
  if (scaling === "log") return 10 ** y;
  return scaling === "decibelsToLinear" ? 10 ** (y / 20) : y;
}

function limit(value: number, field: Field, round: (value: number) => number): PluginValue {
  if ("choices" in field) return field.choices[within(round(value), 0, field.choices.length - 1)];
  return "min" in field ? within(value, field.min, field.max) : value > 0;
}

function span(values: number[]): Range {
  return {
    min: values.reduce((least, value) => Math.min(least, value)),
    max: values.reduce((most, value) => Math.max(most, value)),
  };
}

function within(value: number, min: number, max: number): number {
  return Math.min(Math.max(value, min), max);
}

/** Whether a setting has this value whatever its RTPCs and states do. */
export function isAlways(
  { lowest, highest }: SettingBounds<PluginSettings>,
  key: string,
  value: PluginValue,
): boolean {
  return lowest[key] === value && highest[key] === value;
}
