import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import bankroll from "bankroll/vite";
import { build } from "vite";
import { bankSet } from "./game.ts";

type PluginOptions = NonNullable<Parameters<typeof bankroll>[0]>;

export const gzipped = (content: string | Uint8Array) => gzipSync(content, { level: 9 }).length;

export const PAGE =
  '<!doctype html><head><link rel="icon" href="data:,"><script type="module" src="/game.js"></script></head>';

/** Builds `source` as a game, of `gameoff-150` by default, with Vite and default settings. Returns its files. */
export async function buildGame(folder: string, source: string, title: PluginOptions = {}) {
  writeFileSync(join(folder, "game.js"), source);
  writeFileSync(join(folder, "index.html"), PAGE);
  await build({
    root: folder,
    configFile: false,
    logLevel: "error",
    plugins: [
      bankroll({
        input: title.input ?? bankSet("gameoff-150"),
        out: join(folder, "title"),
        ...title,
      }),
    ],
    build: {
      modulePreload: { polyfill: false },
      rollupOptions: { output: { entryFileNames: "game.js" } },
    },
  });
  const dist = join(folder, "dist");
  return new Map(
    readdirSync(dist, { recursive: true, encoding: "utf8" })
      .filter((path) => statSync(join(dist, path)).isFile())
      .map((path) => [`/${path.replaceAll("\\", "/")}`, readFileSync(join(dist, path))]),
  );
}

const gameThat = (keeps: string) => `
  import { createAudio } from "bankroll";
  import * as Events from "./title/events.js";
  createAudio().then((audio) => {
    audio.post(Events.dig);
    ${keeps}
  });`;

/** Each posts `dig` as soon as it can. The last also hands out every other event. */
export const GAMES = {
  "one event": gameThat(""),
  "one event, moved and stopped": gameThat(`
    const emitter = audio.emitter();
    const playing = emitter.post(Events.dig);
    onclick = ({ x, y }) => (x ? emitter.setPosition(x, y, 0) : playing.stop());`),
  "all 45 events": gameThat("Object.assign(window, { audio, events: Object.values(Events) });"),
};
