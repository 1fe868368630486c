import { partOf } from "../linking/parts.ts";
import { PLACEHOLDER, unitNames } from "./unit-files.ts";

/**
 * What a game's bundle holds in place of a unit's text. With `customFiles`, the game's own effects
 * and sources are loaded from files too.
 */
export async function linkedUnitModule(
  id: string,
  customFiles: boolean,
  isProduction: boolean,
): Promise<string> {
  const kind = "unit";
  const name = (await unitNames(isProduction))(id);
  const part = partOf(id);
  const exporting = (unit: object): string => `export default ${JSON.stringify(unit)};`;
  // `createAudio` loads this one unit, so it stands for all of the engine's file.
  if (id === "worklet") return exporting({ kind, name: PLACEHOLDER });
  if (id === "engine" && customFiles) return exporting({ kind, name });
  if (part === "engine") return exporting({ kind, name, linked: true });
  return `import { fetchCode } from "../runtime-kernel/host/bundled/fetch-code.js";
export default { kind: "${kind}", name: "${name}", part: "${part}", fetchCode };`;
}
