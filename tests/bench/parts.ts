import { readdirSync, readFileSync } from "node:fs";
import { basename } from "node:path";
import { gzipSync } from "node:zlib";
import type { Plugin } from "esbuild";
import { bundle } from "./game.ts";

const units = readdirSync("runtime-kernel/units", { recursive: true, encoding: "utf8" }).map(
  (file) => file.replaceAll("\\", "/"),
);

/** A chunk that units share is named after one of its modules, and counts under that one's folder. */
function partOf(chunk: string) {
  if (chunk === "engine" || chunk === "worklet") return "engine";
  const source = units.find(
    (file) =>
      file.replaceAll("/", "-") === `${chunk}.ts` ||
      file.endsWith(`/${chunk.replace(/^shared-|\d+$/g, "")}.ts`),
  );
  return source?.includes("/") ? `units/${source.split("/")[0]}` : "other units";
}

/** Leaves out the code of some parts' units. */
const without = (isLeftOut: (part: string) => boolean): Plugin => ({
  name: "without",
  setup: ({ onLoad }) =>
    onLoad({ filter: /unit-texts/ }, ({ path }) => {
      if (!isLeftOut(partOf(basename(path, ".js")))) return undefined;
      return { contents: readFileSync(path, "utf8").replace(/,"text":".*"/, "") };
    }),
});

export const gzipped = (text: string) => gzipSync(text, { level: 9 }).length;

/** What a gzipped bundle would save without each part, largest first. */
export async function costsOf(folder: string, contents: string) {
  const sizeWithout = async (isLeftOut: (part: string) => boolean) =>
    gzipped(await bundle(folder, contents, { plugins: [without(isLeftOut)] }));
  const parts = new Set<string>();
  const whole = await sizeWithout((part) => !parts.add(part));
  const costs = new Map([["game thread and data, alone", await sizeWithout(() => true)]]);
  for (const part of parts) costs.set(part, whole - (await sizeWithout((other) => other === part)));
  return [...costs].filter(([, cost]) => cost > 0).sort(([, a], [, b]) => b - a);
}
