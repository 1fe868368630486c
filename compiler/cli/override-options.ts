import { InvalidArgumentError, type Command } from "commander";
import type { PluginMappings } from "../overrides/plugin-mappings.ts";

/** The values that commander parses from the options of `addOverrideOptions`. */
export interface OverrideFlags {
  impulse?: Record<string, string>;
  /** Paths are from the working folder. */
  plugin?: PluginMappings;
}

function collectImpulse(text: string, earlier: OverrideFlags["impulse"] = {}): typeof earlier {
  const [, name, file] = /^([^=]+)=(.+)$/.exec(text) ?? [];
  if (!name) throw new InvalidArgumentError("Give the effect's name or ID, =, and a WAV file.");
  if (Object.hasOwn(earlier, name)) throw new InvalidArgumentError("That effect is given twice.");
  return { ...earlier, [name]: file };
}

function collectPlugin(text: string, earlier: PluginMappings = {}): PluginMappings {
  const [, id, from, name] = /^([^=]+)=(.+)#([^#]+)$/.exec(text) ?? [];
  if (!id)
    throw new InvalidArgumentError("Give its name or ID, as in Crusher=./crusher.js#crusher.");
  if (Object.hasOwn(earlier, id)) throw new InvalidArgumentError("That plug-in is given twice.");
  return { ...earlier, [id]: { from, export: name } };
}

/** Adds the options that add to a title, or replace part of it. */
export function addOverrideOptions(command: Command): Command {
  return command
    .option(
      "--impulse <name=file>",
      "a WAV file as a Convolution Reverb's impulse response (repeatable)",
      collectImpulse,
    )
    .option(
      "--plugin <id=module#export>",
      "play a third-party plug-in with the game's own code (repeatable)",
      collectPlugin,
    );
}
