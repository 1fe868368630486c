import { resolve } from "node:path";
import { buildGame, GAMES, gzipped } from "./built-game.ts";
import { against, figure, type Figure, type Settings } from "./figures.ts";
import { bundle } from "./game.ts";

const TARGETS = { "one event": [12_000, 8000], "all 45 events": [22_000, 15_000] } as const;

/** Each loads one file and plays it. */
const PEERS = {
  "Babylon Lite": `
    import { createAudioEngineAsync, createSoundAsync, playSound } from "@babylonjs/lite";
    playSound(await createSoundAsync(await createAudioEngineAsync(), "/audio/dig.ogg"));`,
  Howler: `
    import { Howl } from "howler/src/howler.core.js";
    new Howl({ src: ["/audio/dig.ogg"] }).play();`,
  Tone: `
    import { loaded, Player } from "tone";
    const player = new Player("/audio/dig.ogg").toDestination();
    await loaded();
    player.start();`,
};

/** The code that is fetched before `dig` sounds, and what is left for later. */
export async function bytes({ folder }: Settings) {
  const figures: Figure[] = [];
  for (const [name, source] of Object.entries(GAMES)) {
    const files = await buildGame(folder, source);
    const units = [...files].filter(([path]) => /bankroll-.*\.js$/.test(path));
    const sizeOf = (isEngine: boolean) =>
      units
        .filter(([, text]) => text.includes("registerProcessor") === isEngine)
        .reduce((sum, [, text]) => sum + gzipped(text), 0);
    const script = gzipped(files.get("/game.js")!);
    const first = figure(`${name}: code before dig`, "bytes", script + sizeOf(true));
    figures.push(
      name in TARGETS ? against(TARGETS[name][0], TARGETS[name][1], first) : first,
      figure("  the game's script", "bytes", script),
      figure("  the engine's file", "bytes", sizeOf(true)),
      figure(`${name}: code fetched later`, "bytes", sizeOf(false)),
    );
  }
  const plain = gzipped(await bundle(folder, GAMES["one event"]));
  figures.push(figure("one event, with no plug-in", "bytes", plain));
  for (const [name, source] of Object.entries(PEERS)) {
    const size = gzipped(await bundle(resolve("."), source));
    figures.push(figure(`one sound with ${name}`, "bytes", size));
  }
  return figures;
}
