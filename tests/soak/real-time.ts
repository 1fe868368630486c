import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { launchChromium } from "../support/chromium.ts";
import { serve } from "../support/serve.ts";

/** Plays the title in `<game>/title` in Chromium for some minutes, and returns what went wrong. */
export async function realTime(game: string, minutes: number) {
  copyFileSync(new URL("page.js", import.meta.url), join(game, "page.js"));
  await build({
    entryPoints: [join(game, "page.js")],
    outfile: join(game, "bundle.js"),
    bundle: true,
    format: "esm",
  });
  const site = await serve(game);
  const browser = await launchChromium(["--autoplay-policy=no-user-gesture-required"]);
  try {
    const page = await browser.newPage();
    await page.goto(site.url);
    const result: any = await page.evaluate(
      `import("/bundle.js").then(({ play }) => play(${minutes * 60}))`,
    );
    console.log(`Chromium ${browser.version()}\n${JSON.stringify(result, null, 2)}`);
    const { posted, ended, peak, underruns, diagnostics } = result;
    return [
      ...Object.keys(diagnostics).filter((code) => code.startsWith("ERR_")),
      !(peak > 0) && "Nothing was heard.",
      ended < posted && "A promise never settled.",
      underruns.playing > underruns.idle && "It had more underruns than the idle context.",
    ].filter(Boolean);
  } finally {
    await browser.close();
    site.close();
  }
}
