import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { SURROUND_FILE, SURROUND_UNIT } from "../../runtime-kernel/link/speakers.ts";
import { scriptOf, type UnitCode } from "../../runtime-kernel/link/unit.ts";

/** A unit after all that it needs, less the engine, which is there already. */
function withNeeds(unit: UnitCode): UnitCode[] {
  return unit.name.endsWith(".engine") ? [] : [...unit.needs!.flatMap(withNeeds), unit];
}

/**
 * The surround code, for a game that no plug-in has linked. It lies beside the media, since in the
 * bundle every stereo game would carry it.
 */
export async function surroundFile(): Promise<[name: string, bytes: Uint8Array]> {
  const manifest = createRequire(import.meta.url).resolve("bankroll/package.json");
  const path = join(dirname(manifest), "dist/unit-texts", `${SURROUND_UNIT}.js`);
  const units = new Set(withNeeds((await import(pathToFileURL(path).href)).default));
  return [SURROUND_FILE, new TextEncoder().encode([...units].map(scriptOf).join(""))];
}
