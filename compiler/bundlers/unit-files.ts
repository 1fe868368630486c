import { createHash } from "node:crypto";
import { readdir } from "node:fs/promises";
import { pathToFileURL } from "node:url";
import { placeOf, scriptOf, type UnitCode } from "../../runtime-kernel/link/unit.ts";
import { packagePath } from "./package-files.ts";

/**
 * The units that are fetched when first needed, by file. The engine can wait only for the player of
 * a node and for an effect that keeps a sound's length, and `enableSimd` waits for its own.
 */
const HEAVY_UNITS = {
  music:
    /^music-(segment|playlist|switch|track-switch|stingers|state-delays|clip-automation|midi-clip)$/,
  reverbs: /^effects-(room-verb|matrix-reverb|convolution-reverb)$/,
  effects: /^effects-(flanger|guitar-distortion|harmonizer|pitch-shifter|stereo-delay)$/,
  simd: /^simd-/,
};

export type Part = "engine" | keyof typeof HEAVY_UNITS;

/** A build's audio-thread code. Each name, less `.js`, is as long as the part's placeholder. */
export type UnitFiles = Map<Part, { name: string; text: string }>;

const HASH_LENGTH = 16;

/** The file that holds a unit, by the unit's ID: its name without the registry's. */
export function partOf(id: string): Part {
  const [part = "engine"] = Object.entries(HEAVY_UNITS).find(([, ids]) => ids.test(id)) ?? [];
  return part as Part;
}

/** Stands in bundled code for the hash in a file's name, which is known only once all is shaken. */
export function placeholderOf(part: Part): string {
  return `__BR_${part}`.padEnd(HASH_LENGTH, "_");
}

export const idOf = ({ name }: UnitCode): string => name.slice(name.indexOf(".") + 1);

export async function builtUnit(id: string): Promise<UnitCode> {
  return (await import(pathToFileURL(packagePath("dist/unit-texts", `${id}.js`)).href)).default;
}

export async function allUnitIds(): Promise<string[]> {
  return (await readdir(packagePath("dist/unit-texts"))).map((file) => file.replace(/\.js$/, ""));
}

/** Each unit after all that it needs. */
function withNeeds(units: readonly UnitCode[], found = new Set<UnitCode>()): Set<UnitCode> {
  for (const unit of units) if (!found.has(unit)) withNeeds(unit.needs ?? [], found).add(unit);
  return found;
}

/** Records may point at the stand-in already, so it is filled and not replaced. */
function fillingScript(unit: UnitCode): string {
  const place = placeOf(unit);
  const filled = `(${unit.text})(${[place, ...unit.needs!.map(placeOf)]})`;
  return `${place}.awaited&&delete ${filled}.awaited;`;
}

function standInsScript(units: UnitCode[], file: string): string {
  const standIns = units.map((unit) => `${placeOf(unit)}??={awaited};`);
  return `{let awaited=${JSON.stringify({ file })};${standIns.join("")}}`;
}

/** Joins the units of a build into the engine's file, and one for each heavy part that is in use. */
export async function linkUnits(ids: Iterable<string>): Promise<UnitFiles> {
  // Code that units share comes with those that need it.
  const wanted = new Set([...ids].filter((id) => !id.startsWith("shared-")).sort());
  const files: UnitFiles = new Map();
  if (!wanted.has("worklet")) return files;
  const parts = new Set([...wanted].map(partOf).filter((part) => part !== "engine"));
  if (parts.size) wanted.add("loading-awaited-code");
  const units = await Promise.all([...wanted].map(builtUnit));
  const unitsIn = (part: Part): UnitCode[] => units.filter((unit) => partOf(idOf(unit)) === part);
  const [registry] = units[0].name.split(".");
  const add = (part: Part, scripts: string[]): string => {
    const text = scripts.join("");
    const hash = createHash("sha256").update(text).digest("hex").slice(0, HASH_LENGTH);
    files.set(part, { name: `${registry}.${hash}`, text });
    return `${registry}.${hash}`;
  };

  const first = withNeeds(unitsIn("engine"));
  const standIns = [...parts].map((part) => {
    const own = [...withNeeds(unitsIn(part))].filter((unit) => !first.has(unit));
    const hasStandIn = (unit: UnitCode): boolean => units.includes(unit);
    const scripts = own.map((unit) => (hasStandIn(unit) ? fillingScript(unit) : scriptOf(unit)));
    return standInsScript(unitsIn(part), add(part, scripts));
  });
  add("engine", [...[...first].map(scriptOf), ...standIns]);
  return files;
}

/** Gives each placeholder in bundled code its hash. No position moves, so source maps still hold. */
export function withFileNames(code: string, files: UnitFiles): string {
  return [...files].reduce(
    (text, [part, { name }]) => text.replaceAll(placeholderOf(part), name.slice(-HASH_LENGTH)),
    code,
  );
}
