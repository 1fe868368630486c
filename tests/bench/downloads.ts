import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import bankroll from "bankroll/esbuild";
import { build } from "esbuild";
import { launchChromium } from "../support/chromium.ts";
import { serve } from "../support/serve.ts";
import { against, figure, type Figure, type Settings } from "./figures.ts";
import { bankSet } from "./game.ts";

const SETS = ["gameoff-150", "dungeon-145", "tetris-140"];

/** Loads each bank into an engine of its own, and counts that engine's requests for media. */
const GAME = `
  import { createAudio } from "bankroll";
  import * as Banks from "./title/banks.js";
  window.requestsByBank = async () => {
    const counts = [];
    for (const bank of Object.values(Banks)) {
      let count = 0;
      const context = new OfflineAudioContext(2, 128, 48000);
      const audio = await createAudio({ context, fetch: (url, init) => (count++, fetch(url, init)) });
      await audio.load(bank);
      await audio.dispose();
      if (count) counts.push(count);
    }
    return counts;
  };`;

/** The share of the bytes that is a codec's header packet which another file also holds. */
function repeatedShare(folder: string) {
  const seen = new Set<string>();
  let [repeated, total] = [0, 0];
  for (const name of readdirSync(folder).filter((file) => !file.endsWith(".js"))) {
    const text = readFileSync(join(folder, name), "latin1");
    total += text.length;
    // Each page of headers, but for the 27 bytes that number and check it.
    for (const page of text.split("OggS").filter((part) => /vorbis|Opus(Head|Tags)/.test(part))) {
      if (seen.has(page.slice(23))) repeated += page.length + 4;
      seen.add(page.slice(23));
    }
  }
  return (100 * repeated) / total;
}

export async function downloads({ folder, banks = [] }: Settings) {
  const [out, dist] = [join(folder, "title"), join(folder, "dist")];
  const figures: Figure[] = [];
  writeFileSync(join(folder, "game.js"), GAME);
  const [browser, site] = [await launchChromium(), await serve(folder)];
  try {
    for (const input of [...SETS.map(bankSet), ...banks.map((path) => resolve(path))]) {
      for (const made of [out, dist]) rmSync(made, { recursive: true, force: true });
      const warnings = { WARN_MISSING_MEDIA: "off", WARN_MISSING_OBJECT: "off" } as const;
      await build({
        entryPoints: [join(folder, "game.js")],
        outdir: dist,
        bundle: true,
        format: "esm",
        plugins: [bankroll({ input, out, warnings })],
      });
      const page = await browser.newPage();
      await page.goto(site.url);
      const counts = await page.evaluate<number[]>(
        'import("/dist/game.js").then(() => requestsByBank())',
      );
      await page.close();
      const name = basename(dirname(input));
      figures.push(
        against(
          2,
          0.5,
          figure(`${name}: repeated codec headers`, "%", repeatedShare(join(out, "media"))),
        ),
        against(
          8,
          3,
          figure(`${name}: the bank that takes most to load`, "requests", Math.max(...counts)),
        ),
        figure(`${name}: each bank`, "requests", counts),
        figure(
          `${name}: the build's audio folder`,
          "files",
          readdirSync(join(dist, "audio")).length,
        ),
      );
    }
  } finally {
    await browser.close();
    site.close();
  }
  return figures;
}
