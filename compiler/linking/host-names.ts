import { readFileSync } from "node:fs";
import { packagePath } from "../bundlers/package-files.ts";
import { renamed, spellingsIn } from "./rename.ts";

let names: Map<string, string> | undefined;

/** A module of the game thread as a production build has it, with its internal members' short names. */
export function withShortHostNames(code: string): string {
  names ??= new Map(
    Object.entries(JSON.parse(readFileSync(packagePath("dist/host-names.json"), "utf8"))),
  );
  return renamed(code, spellingsIn(code), ({ name, key }) =>
    key.type === "PrivateIdentifier" ? undefined : names!.get(name),
  );
}
