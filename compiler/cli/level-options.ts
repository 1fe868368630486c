import { InvalidArgumentError, type Command } from "commander";
import { WARNING_LEVELS, type LevelOptions } from "../warning-levels.ts";

/** The values that commander parses from the options of `addLevelOptions`. */
export interface LevelFlags {
  warning?: LevelOptions["warnings"];
}

function collectLevel(text: string, earlier: LevelFlags["warning"]): LevelFlags["warning"] {
  const [, code, level] = /^((?:WARN|INFO)_[A-Z\d_]+)=(.*)$/.exec(text) ?? [];
  if (WARNING_LEVELS.some((known) => known === level)) return { ...earlier, [code]: level };
  throw new InvalidArgumentError(`Give a warning's code, =, and ${WARNING_LEVELS.join(" or ")}.`);
}

export function addLevelOptions(command: Command): Command {
  return command.option(
    "--warning <code=level>",
    `the level of a warning: ${WARNING_LEVELS.join(", ")} (repeatable)`,
    collectLevel,
  );
}
