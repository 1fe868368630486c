import { readdirSync } from "node:fs";
import { build } from "esbuild";

const units = readdirSync("runtime-kernel/units", { recursive: true, encoding: "utf8" }).map(
  (file) => file.replaceAll("\\", "/"),
);

/** A chunk that units share is named after one of its modules, and counts under that one's folder. */
function partOf(path: string) {
  const chunk = /unit-texts\/(.+)\.js$/.exec(path)?.[1];
  if (!chunk) return /runtime-kernel\/(host|link)/.exec(path)?.[1] ?? "generated code";
  if (chunk === "engine") return chunk;
  const source = units.find(
    (file) =>
      file.replaceAll("/", "-") === `${chunk}.ts` ||
      file.endsWith(`/${chunk.replace(/^shared-|\d+$/g, "")}.ts`),
  );
  return source?.includes("/") ? `units/${source.split("/")[0]}` : "other units";
}

/** Each part's share of a bundle's minified bytes, largest first. */
export async function sharesOf(folder: string, contents: string) {
  const { metafile } = await build({
    stdin: { contents, resolveDir: folder },
    bundle: true,
    minify: true,
    format: "esm",
    metafile: true,
    write: false,
  });
  const [{ inputs, bytes }] = Object.values(metafile.outputs);
  const shares = new Map<string, number>();
  for (const [path, { bytesInOutput }] of Object.entries(inputs)) {
    shares.set(partOf(path), (shares.get(partOf(path)) ?? 0) + bytesInOutput / bytes);
  }
  return [...shares].filter(([, share]) => share >= 0.01).sort((a, b) => b[1] - a[1]);
}
