import type { Program } from "../lower/program/program.ts";

/** By ID. Records have no names, so a development build is given them for its warnings. */
export function parameterNamesOf({ parameters }: Program): Record<number, string> {
  return Object.fromEntries(parameters.map(({ id, name }) => [id, name]));
}
