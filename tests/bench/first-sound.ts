import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { METER } from "../browser/bundled-games.ts";
import { launchChromium } from "../support/chromium.ts";
import { buildGame, GAMES, PAGE } from "./built-game.ts";
import { figure, interleaved, ratio, type Settings } from "./figures.ts";
import { bankSet, bundle } from "./game.ts";
import { slowSite } from "./slow-site.ts";

/** Gives `firstSound`: the milliseconds from the page's arrival to a sample at the speakers. */
const LISTENER = `${METER}
  window.firstSound = new Promise((resolve) => {
    const timer = setInterval(() => {
      if (!window.peak?.()) return;
      clearInterval(timer);
      resolve(performance.now() - performance.getEntriesByType("navigation")[0].responseEnd);
    }, 2);
  });`;

/** The level is every event with no stream, so that both sides load exactly the same audio. */
async function ordinaryFiles() {
  const built = (path: string) => import(pathToFileURL(resolve("dist/compiler", path)).href);
  const { lowerInput } = await built("compile.js");
  const { openingsOf } = await built("size/fetches.js");
  const { program } = await lowerInput(bankSet("gameoff-150"), {});
  const level = program.events.filter(({ units }) => !units.includes("streamed"));
  const pathOf = (opening: string[]) => `/${opening.at(-1)}`;
  const files = new Map(
    level
      .flatMap((event) => openingsOf(program, event))
      .map((opening) => [
        pathOf(opening),
        Buffer.concat(opening.map((name) => program.mediaFiles.get(name)!)),
      ]),
  );
  const [dig] = openingsOf(
    program,
    level.find(({ name }) => name === "dig")!,
  );
  return { files, dig: pathOf(dig), names: level.map(({ name }) => name) };
}

const howlerGame = (dig: string, all: string[]) => `
  import { Howl } from "howler/src/howler.core.js";
  new Howl({ src: [${JSON.stringify(dig)}] }).play();
  const load = (src) => new Promise((onload, onloaderror) => new Howl({ src, onload, onloaderror }));
  window.loadLevel = () => Promise.all(${JSON.stringify(all)}.map(load));`;

/** Opens a game in a browser with an empty cache, hears its first sound, and loads its level. */
async function visit(browser, files: Map<string, Uint8Array>, loadLevel?: string) {
  const site = await slowSite(files);
  const page = await browser.newPage();
  try {
    await page.addInitScript(LISTENER);
    await page.goto(`${site.url}/index.html`);
    const first = { ms: await page.evaluate("firstSound"), ...site.fetched() };
    const timed = `{ const start = performance.now(); ${loadLevel}.then(() => performance.now() - start); }`;
    const level = loadLevel && { ms: await page.evaluate(timed), ...site.fetched() };
    return { "first sound": first, level };
  } finally {
    await page.close();
    site.close();
  }
}

export async function firstSound({ folder, rounds }: Settings) {
  const { files, dig, names } = await ordinaryFiles();
  const script = await bundle(resolve("."), howlerGame(dig, [...files.keys()]));
  const howler = new Map([
    ...files,
    ["/game.js", Buffer.from(script)],
    ["/index.html", Buffer.from(PAGE)],
  ]);
  const one = await buildGame(folder, GAMES["one event"]);
  const all = await buildGame(folder, GAMES["all 45 events"]);
  const loadLevel = `audio.load(...events.filter(({ name }) => ${JSON.stringify(names)}.includes(name)))`;

  const browser = await launchChromium(["--autoplay-policy=no-user-gesture-required"]);
  const results = await interleaved(rounds, {
    Howler: () => visit(browser, howler, "loadLevel()"),
    "one event": () => visit(browser, one),
    "all 45 events": () => visit(browser, all, loadLevel),
  }).finally(() => browser.close());

  return ["first sound", "level"].flatMap((stage) =>
    Object.entries(results).flatMap(([side, visits]) => {
      if (!visits[0][stage]) return [];
      const of = (unit: string, from = visits) => from.map((result) => result[stage][unit]);
      const name = `${stage}, ${side}`;
      const figures = ["bytes", "requests", "ms"].map((unit) => figure(name, unit, of(unit)));
      if (side !== "Howler")
        figures.push(ratio(`${name} ÷ Howler`, of("ms"), of("ms", results.Howler)));
      return figures;
    }),
  );
}
