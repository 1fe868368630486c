// The Next.js recipes of docs/bundlers.md, as they are written.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { saveFiles } from "../support/bank-writer/index.ts";
import { launchChromium } from "../support/chromium.ts";
import { blocksUnder, filesIn, RECIPE_TOOLS, recipeGame } from "../support/recipes.ts";
import { METER } from "./bundled-games.ts";

// A build by webpack takes a minute of one core.
vi.setConfig({ testTimeout: 400_000 });

const { folder, env, shell } = recipeGame({
  "bankroll.config.ts": blocksUnder("bundlers", "Bundlers")[0],
  "app/layout.jsx": "export default ({ children }) => <html><body>{children}</body></html>;",
  ...filesIn(blocksUnder("bundlers", "Next.js")),
});
const useRecipe = (heading: string) =>
  saveFiles(filesIn(blocksUnder("bundlers", heading)) as never, folder);

/** Starts one of Next's servers on a free loopback port, for the rest of the test. */
function startNext(command: string): Promise<string> {
  const words = [join(RECIPE_TOOLS, "next/dist/bin/next"), command, "-H", "127.0.0.1", "-p", "0"];
  const server = spawn(process.execPath, words, { cwd: folder, env });
  const exited = once(server, "exit");
  onTestFinished(async () => void (server.kill(), await exited));
  let printed = "";
  return new Promise((resolve, reject) => {
    void exited.then(() => reject(new Error(printed)));
    for (const output of [server.stdout, server.stderr]) {
      output.on("data", (text) => {
        printed += text;
        if (printed.includes("Ready in")) resolve(/http:\/\/127\.0\.0\.1:\d+/.exec(printed)![0]);
      });
    }
  });
}

/** Clicks the page's button until it sounds, and gives the cache header of each piece of media. */
async function fire(url: string) {
  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  const caching: string[] = [];
  page.on("response", (response) => {
    if (/\.(ogg|opus|flac|bin)$/.test(response.url()))
      caching.push(response.headers()["cache-control"]);
  });
  await page.addInitScript(METER);
  await page.goto(url, { timeout: 120_000 });
  // A click does nothing until React has taken the page over.
  const peak = async () => (await page.click("button"), page.evaluate("window.peak?.() ?? 0"));
  await expect.poll(peak, { timeout: 60_000 }).toBeGreaterThan(0.05);
  return caching;
}

function filesUnder(path: string, pattern: RegExp) {
  const paths = readdirSync(join(folder, path), { recursive: true, encoding: "utf8" });
  return paths
    .filter((one) => pattern.test(one))
    .map((one) => readFileSync(join(folder, path, one), "latin1"));
}

test.each([
  ["With Turbopack", ""],
  ["With webpack", "--webpack"],
])("%s, a build plays, and publishes little media, as immutable", async (heading, flag) => {
  useRecipe(heading);
  await shell(`npx next build ${flag}`);
  const caching = await fire(await startNext("start"));
  expect(new Set(caching)).toEqual(new Set(["public, max-age=31536000, immutable"]));

  const bytesIn = (path: string) => filesUnder(path, /\.(ogg|opus|flac|bin)$/).join("").length;
  // With what the minifier leaves, that is a fifth under Turbopack and a third under webpack.
  expect(bytesIn(".next/static/audio") / bytesIn("src/sound/media")).toBeLessThan(0.4);
  expect(filesUnder(".next/static", /\.js$/).join().includes("WARN_SILENT_DEFAULT")).toBe(false);
});

test("With Turbopack, the dev server compiles the banks and plays", async () => {
  useRecipe("With Turbopack");
  await shell("rm -rf src/sound");
  expect(await fire(await startNext("dev"))).not.toEqual([]);
});
