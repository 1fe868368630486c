import engine from "#unit/engine";
import type { CustomContext, Effect, SourcePlugin } from "../../engine/plugin.ts";
import type { PluginRecord } from "../../link/plugin.ts";
import type { UnitCode } from "../../link/unit.ts";

interface Definition<Settings> {
  /** Unique in the game, and made of letters, digits, "-" and "_". */
  name: string;
  /** Turns the parameter block that the bank stores into settings, which must be plain JSON. */
  read(block: DataView): Settings;
  /** The setting that RTPCs, states and modulators change, by the plug-in's parameter ID. */
  parameters?: Record<number, keyof Settings & string>;
}

export interface EffectDefinition<Settings> extends Definition<Settings> {
  /** An arrow function. Its text runs on the audio thread, so it can use nothing outside itself. */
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

function define<Settings extends object>(
  exported: "createEffect" | "createSource",
  definition: EffectDefinition<Settings> | SourceDefinition<Settings>,
): CustomPlugin {
  if (!/^[\w-]+$/.test(definition.name ?? "")) {
    throw new TypeError('A plug-in needs a name made of letters, digits, "-" and "_".');
  }
  const [registry] = engine.name.split(".");
  const name = `${registry}.custom-${definition.name}`;
  const text = `(globalThis["${registry}"] ??= {})["${name}"] = { ${exported}: ${definition.create} };\n`;
  // Where the engine's own code is loaded from files, so is this.
  const unit: UnitCode = { kind: "unit", name, text: engine.text && text };
  const settingNames = Object.fromEntries(
    Object.entries(definition.parameters ?? {}).map(([id, key]) => [`parameter${id}`, key]),
  );
  const construct = ({ block }: { block: readonly number[] }): PluginRecord => {
    const settings = definition.read(new DataView(Uint8Array.from(block).buffer));
    return { unit, settings, settingNames };
  };
  return Object.assign(construct, { file: { name: `${name}.js`, text } });
}

/** Makes an effect that the compiler's `plugins` option can map a plug-in ID to. */
export function defineEffect<Settings extends object>(
  definition: EffectDefinition<Settings>,
): CustomPlugin {
  return define("createEffect", definition);
}

/** Makes a source that the compiler's `plugins` option can map a plug-in ID to. */
export function defineSource<Settings extends object>(
  definition: SourceDefinition<Settings>,
): CustomPlugin {
  return define("createSource", definition);
}
