import { z } from "zod";
import { roleOf, type PluginValue } from "../../../model/plugins.ts";
import type { Field, PluginDefinition } from "../../../effects/definition.ts";
import { pluginDefinitions } from "../../../effects/index.ts";
import { asTyped } from "../../../effects/layout.ts";
import { aliasesOf, BAND_FIELDS, CARBON_CHOICES, CARBON_EFFECTS } from "../carbon/effects.ts";
import { anyInput } from "./inputs.ts";
import {
  between,
  curve,
  list,
  object,
  ref,
  shapeOf,
  table,
  unused,
  whole,
  type Shape,
} from "./values.ts";

/** Settings that count things, which their fields do not say. */
const COUNTS: Partial<Shape> = {
  delayCount: z.literal([4, 8, 12, 16]),
  earlyPattern: whole(0, 30),
  quality: whole(2, 16),
  oversampling: whole(1, 8),
  eqCount: whole(1, 6),
  bandCount: whole(1, 4),
  sidechainChannels: whole(1, 2),
};

const MOST_ROWS = 1000;

function rowsSchema({ columns, risingBy }: Extract<Field, { columns: unknown }>): z.ZodType {
  const cells = Object.entries(columns).map(([key, column]) => {
    const cell = settingSchema(key, column);
    return [key, typeof column.default === "number" ? cell.default(column.default) : cell];
  });
  const row = object(Object.fromEntries(cells)) as z.ZodType<Record<string, number>>;
  const rows = z.array(row).max(MOST_ROWS);
  if (!risingBy) return rows;
  return rows.refine(
    (all) => all.every((each, at) => !at || each[risingBy] >= all[at - 1][risingBy]),
    {
      error: `must be in rising order of ${risingBy}`,
    },
  );
}

function valueSchema(setting: string, field: Field, factor: number): z.ZodType {
  if ("choices" in field) {
    const words = field.choices.flatMap((choice) => [choice, CARBON_CHOICES[choice] ?? choice]);
    return z
      .enum([...new Set(words)])
      .transform((word) => field.choices.find((own) => [own, CARBON_CHOICES[own]].includes(word)));
  }
  if ("columns" in field) return rowsSchema(field);
  if (!("min" in field)) return z.boolean();
  if (/^(parameter|band\dParameter|sidechain)$/.test(setting)) return ref;
  // Carbon prints a bank's 32-bit floats in full, so -96.3 comes as -96.30000305.
  const number = z.preprocess(
    (value) => (typeof value === "number" && Math.fround(value) === value ? asTyped(value) : value),
    between(field.min / factor, field.max / factor),
  );
  return COUNTS[setting] ?? (Array.isArray(field.default) ? z.array(number) : number);
}

/** Defaults are only published here: a setting that is absent may be given under Carbon's key. */
function settingSchema(setting: string, field: Field, factor = 1): z.ZodType {
  const unit = "unit" in field && (factor === 1 ? field.unit : "s");
  return valueSchema(setting, field, factor)
    .optional()
    .meta({
      default: typeof field.default === "number" ? field.default / factor : field.default,
      ...(unit && { description: `In ${unit}.` }),
    });
}

function bandsSchema({ fields }: PluginDefinition, prefix: string): z.ZodType {
  const count = Object.keys(fields).filter(
    (key) => key.startsWith(prefix) && key.endsWith("Type"),
  ).length;
  const settings = Object.entries(BAND_FIELDS).flatMap(([key, suffix]) => {
    const field = fields[`${prefix}1${suffix}`];
    return field ? [[key, valueSchema(key, field, 1).optional()]] : [];
  });
  const band = object({ index: whole(0, count - 1).optional(), ...Object.fromEntries(settings) });
  return z.array(band).max(count).optional();
}

const effectCurve = object({
  ...curve,
  ...anyInput,
  property: z.string().optional().describe("The setting that it drives."),
  bandIndex: whole(0, 7).optional(),
  accumulation: z.enum(["additive", "exclusive"]).default("additive"),
  controlSource: z.enum(["built-in-distance", "game-parameter"]).optional(),
  controlTransition: object({
    type: z.literal("filtering-over-time"),
    rampUpSeconds: between(0, 3600),
    rampDownSeconds: between(0, 3600),
  }).optional(),
});
const effectCurves = list(effectCurve);
const fixedCurves = effectCurves.refine((curves) => curves.length === 0, {
  error: "must be empty, since Wwise lets nothing drive this effect",
});

const anyNumber = z.number().optional();
const slotFields = { slotIndex: whole(0, 254).optional(), bypassed: z.boolean().optional() };

/** What each state adds to settings. */
function statesOf(changes: z.ZodType): z.ZodType {
  return z.array(object({ group: ref, cases: table(changes) })).optional();
}

/** One that the game maps to its own code, by the ID given here. */
function customSchema(role: PluginDefinition["role"]): z.ZodObject {
  return object({
    type: z.literal("custom"),
    pluginId: z
      .string()
      .regex(/^0x[\da-f]{1,8}$/i, { error: 'must be such as "0x00AA1233"' })
      .refine((id) => roleOf(Number(id)) === role, {
        error: "must end in 2 for a source, and in 3 for an effect",
      }),
    block: z.base64().default("").describe("The bytes that its `read` is given."),
    rtpcCurves: effectCurves.describe('Each drives a property such as "parameter0".'),
    stateProperties: statesOf(z.record(z.string().regex(/^parameter\d+$/), z.number())),
    ...(role === "effect" && slotFields),
  });
}

function pluginSchema(definition: PluginDefinition): z.ZodObject {
  const { name, fields, label } = definition;
  const carbon = CARBON_EFFECTS[name];
  const numbers = Object.keys(fields).filter((key) => typeof fields[key].default === "number");
  const entries = [
    ...Object.entries(fields).map(([key, field]) => [key, settingSchema(key, field)]),
    ...aliasesOf(name).map(([key, setting, factor]) => [
      key,
      settingSchema(setting, fields[setting], factor),
    ]),
    ...Object.entries(carbon?.bands ?? {}).map(([key, prefix]) => [
      key,
      bandsSchema(definition, prefix),
    ]),
    ...Object.keys(carbon?.curves ?? {}).map((key) => [key, effectCurve.optional()]),
  ];
  return object({
    ...unused(`effectId processLfe processCenter ${carbon?.unused ?? ""}`.trim()),
    ...Object.fromEntries(entries),
    ...(name === "convolutionReverb" && {
      response: ref.describe("The impulse response's media."),
    }),
    ...(definition.role === "effect" && slotFields),
    type: z.literal(carbon?.type ? [name, carbon.type] : [name]),
    rtpcCurves: definition.fixed ? fixedCurves : effectCurves,
    ...(!definition.fixed && {
      stateProperties: statesOf(object(shapeOf(numbers, () => anyNumber))),
    }),
  }).describe(label);
}

export type EffectCurveJson = z.output<typeof effectCurve>;
export type BandJson = { index?: number } & Record<string, PluginValue>;

export interface PluginJson {
  type: string;
  slotIndex?: number;
  response?: string;
  bypassed?: boolean;
  stateProperties?: { group: string; cases: Record<string, Record<string, number>> }[];
  rtpcCurves: EffectCurveJson[];
  [key: string]: unknown;
}

function pluginsOf(role: PluginDefinition["role"]): z.ZodType<PluginJson> {
  const [first, ...rest] = pluginDefinitions.filter((each) => each.role === role).map(pluginSchema);
  return z.discriminatedUnion("type", [first, ...rest, customSchema(role)]) as never;
}

export const effect = pluginsOf("effect");
export const source = pluginsOf("source");
