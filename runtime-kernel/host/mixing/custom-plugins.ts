import engine from "#unit/engine";
import type { CustomContext, Effect, SourcePlugin } from "../../engine/plugin.ts";
import type { PluginRecord } from "../../link/plugin.ts";
import type { UnitCode } from "../../link/unit.ts";
import { check, checkOptions, FUNCTION, PLAIN_OBJECT, STRING, type Rule } from "../checks.ts";
import { within } from "../numbers.ts";
import { addTexts } from "../loading/add-units.ts";

interface Definition<Settings> {
  /** Unique in the game, and made of letters, digits, "-" and "_". */
  name: string;
  /** Turns the parameter block that the bank stores into settings, which must be plain JSON. */
  read(block: DataView): Settings;
  /** The setting that RTPCs, states and modulators change, by the plug-in's parameter ID. */
  parameters?: Record<number, keyof Settings & string>;
}

export interface EffectDefinition<Settings> extends Definition<Settings> {
  /** Its text runs on the audio thread, so it can use nothing outside itself. */
  create: (context: CustomContext, settings: Settings) => Effect<Settings>;
}

export interface SourceDefinition<Settings> extends Definition<Settings> {
  /** As for an effect. `loops` is the number of passes to play; 0 is endless. */
  create: (context: CustomContext, settings: Settings, loops: number) => SourcePlugin<Settings>;
}

/** An effect or source of the game's own. Generated code calls it. */
export interface CustomPlugin {
  (stored: { block: readonly number[] }): PluginRecord;
  /** What to save among the unit files, where a policy forbids Blob worklets. */
  readonly file: { readonly name: string; readonly text: string };
}

const NAME: Rule = {
  expects: 'a name made of letters, digits, "-" and "_"',
  isType: (value) => typeof value === "string" && /^[\w-]+$/.test(value),
};

let lastPlugin = 0;

/** A function's text as an expression that stands alone. */
function expressionOf(create: Function): string {
  const text = `${create}`;
  const isMethod = /^(?!function\b)[\w$]+\s*\(/.test(text);
  const expression = isMethod ? `Object.values({ ${text} })[0]` : text;
  // Under `keepNames`, as in tsx, esbuild passes each inner function through this helper.
  return text.includes("__name(") ? `((__name) => ${expression})((inner) => inner)` : expression;
}

/** Settings cross as JSON, which would turn Infinity into null and a typed array into an object. */
function plainValue(key: string, value: unknown): unknown {
  if (Number.isNaN(value) || typeof value === "function") {
    throw new TypeError(`its setting ${key} is not plain data`);
  }
  if (typeof value === "number") return within(value, -Number.MAX_VALUE, Number.MAX_VALUE);
  return ArrayBuffer.isView(value) ? Array.from(value as Float32Array) : value;
}

function readSettings(definition: Definition<object>, block: readonly number[]): object {
  try {
    const settings = definition.read(new DataView(Uint8Array.from(block).buffer));
    return JSON.parse(JSON.stringify(settings ?? {}, plainValue));
  } catch (cause) {
    throw new Error(`The plug-in ${definition.name} could not read its settings: ${cause}`, {
      cause,
    });
  }
}

function define<Settings extends object>(
  call: string,
  exported: "createEffect" | "createSource",
  definition: EffectDefinition<Settings> | SourceDefinition<Settings>,
): CustomPlugin {
  const rules = { name: NAME, read: FUNCTION, create: FUNCTION, parameters: PLAIN_OBJECT };
  checkOptions(call, definition, rules, "definition");
  for (const key of ["name", "read", "create"] as const) {
    check(call, `definition.${key}`, definition[key], rules[key]);
  }
  const [registry] = engine.name.split(".");
  const fileName = `${registry}.custom-${definition.name}`;
  const scriptFor = (name: string): string =>
    `(globalThis["${registry}"] ??= {})["${name}"] = { ${exported}: ${expressionOf(definition.create)} };\n`;
  // It is loaded from a file only where the game has asked for that. Elsewhere it gets a number, so
  // that two of one name do not replace each other.
  const isInline = !!(engine.text || engine.linked);
  const name = isInline ? `${fileName}-${++lastPlugin}` : fileName;
  const addTo = (context: BaseAudioContext): Promise<void> => addTexts(context, [unit]);
  const unit: UnitCode = { kind: "unit", name, ...(isInline && { text: scriptFor(name), addTo }) };
  const settingNames = Object.fromEntries(
    Object.entries(definition.parameters ?? {}).map(([id, key]) => {
      check(call, `definition.parameters[${id}]`, key, STRING);
      return [`parameter${id}`, key];
    }),
  );
  const construct = ({ block }: { block: readonly number[] }): PluginRecord => ({
    unit,
    settings: readSettings(definition as Definition<object>, block),
    settingNames,
  });
  return Object.assign(construct, { file: { name: `${fileName}.js`, text: scriptFor(fileName) } });
}

/** Makes an effect that the compiler's `plugins` option can map a plug-in ID to. */
export function defineEffect<Settings extends object>(
  definition: EffectDefinition<Settings>,
): CustomPlugin {
  return define("defineEffect", "createEffect", definition);
}

/** Makes a source that the compiler's `plugins` option can map a plug-in ID to. */
export function defineSource<Settings extends object>(
  definition: SourceDefinition<Settings>,
): CustomPlugin {
  return define("defineSource", "createSource", definition);
}
