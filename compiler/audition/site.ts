import { createHash } from "node:crypto";
import { readdir, readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { rollup, type Plugin } from "rollup";
import type { LoweredInput } from "../compile.ts";
import { decodersFor } from "../emit/decoders.ts";
import { emit, type OutputFiles } from "../emit/index.ts";
import { inputError } from "../model/diagnostics.ts";
import { generatedModules } from "../render/link-title.ts";
import { detailsKey, type Catalogue, type EventDetails } from "./catalogue-types.ts";
import { controlEntries, eventEntries } from "./catalogue.ts";
import { detailsOf } from "./details.ts";
import { titleProblems } from "./problems.ts";

const EVENTS_A_FILE = 100;

export interface Site {
  /** By path. Every URL in them is relative. */
  files: OutputFiles;
  version: string;
}

function hashOf(text: string): string {
  return createHash("sha256").update(text).digest("hex").slice(0, 12);
}

/** The page, as the package's build bundled it. */
async function pageFiles(): Promise<OutputFiles> {
  const root = dirname(createRequire(import.meta.url).resolve("bankroll/package.json"));
  const folder = join(root, "dist/audition");
  const files: OutputFiles = new Map();
  for (const name of await readdir(folder)) files.set(name, await readFile(join(folder, name)));
  return files;
}

/** The page and the title share `kernel.js`. The game's own plug-ins come as file URLs. */
const pageKernel: Plugin = {
  name: "page-kernel",
  resolveId(source) {
    if (source === "bankroll" || source === "bankroll/v2") return { id: source, external: true };
    return source.startsWith("file:") ? fileURLToPath(source) : null;
  },
};

async function bundleTitle(generated: OutputFiles): Promise<string> {
  const bundle = await rollup({
    input: "index.ts",
    treeshake: false,
    plugins: [pageKernel, generatedModules(generated)],
    onwarn({ code, id = "", exporter }) {
      if (code !== "UNRESOLVED_IMPORT") return;
      const cause = `imports "${exporter}", which the page cannot load. Bundle the plug-in into one file.`;
      throw inputError("ERR_PLUGIN_LOAD", id, cause);
    },
  });
  const { output } = await bundle.generate({ format: "es", paths: () => "./kernel.js" });
  return output[0].code;
}

export async function buildSite(
  { title, program, diagnostics }: LoweredInput,
  { name, live }: Pick<Catalogue, "name" | "live">,
): Promise<Site> {
  const site = await pageFiles();
  function add(stem: string, extension: string, text: string): string {
    const path = `${stem}-${hashOf(text)}.${extension}`;
    site.set(path, text);
    return path;
  }

  const events = eventEntries(title, program);
  const shards = Array.from(
    { length: Math.ceil(events.length / EVENTS_A_FILE) },
    (): Record<string, EventDetails> => ({}),
  );
  for (const [event, entry] of events) {
    shards[entry.id % shards.length][detailsKey(entry)] = detailsOf(title, program, event);
  }
  const catalogue: Omit<Catalogue, "version"> = {
    name,
    live,
    code: add("title", "js", await bundleTitle(emit(program, program.diagnostics).files)),
    details: shards.map((shard) => add("details/events", "json", JSON.stringify(shard))),
    events: events.map(([, entry]) => entry),
    problems: titleProblems(diagnostics, program.losses),
    ...controlEntries(title, program),
  };
  const version = hashOf(JSON.stringify(catalogue));
  site.set("catalogue.json", JSON.stringify({ ...catalogue, version }));
  const media = [...program.mediaFiles, ...(await decodersFor(program.mediaFiles))];
  for (const [file, bytes] of media) site.set(`media/${file}`, bytes);
  return { files: site, version };
}
