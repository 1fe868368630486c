import { join, resolve } from "node:path";
import { against, figure, type Settings } from "./figures.ts";
import { bankSet, bundle, CLI, node } from "./game.ts";
import { costsOf, gzipped } from "./parts.ts";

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

const gameThat = (plays: string) => `
  import { createAudio } from "bankroll";
  import * as Events from "./title/events.js";
  createAudio({ mediaUrl: "/audio/" }).then((audio) => ${plays});`;

const SIMD = 'import { enableSimd } from "bankroll";';

/** Every export of the host and of the constructors, and so every unit that either can reach. */
const EVERYTHING = 'export * as host from "bankroll"; export * as link from "bankroll/v2";';

export async function bytes({ folder }: Settings) {
  node(CLI, "compile", bankSet("gameoff-150"), "--out", join(folder, "title"));
  const sized = async (name: string, source: string, from = folder) =>
    figure(name, "bytes", gzipped(await bundle(from, source)));
  const all = "Object.values(Events).map((event) => audio.post(event))";
  const figures = [
    against(12_000, 9000, await sized("one event, dig", gameThat("audio.post(Events.dig)"))),
    against(30_000, 20_000, await sized("all events of gameoff-150", gameThat(all))),
    against(63_000, 40_000, await sized("host, engine and every unit", EVERYTHING)),
    await sized(
      "dig with enableSimd",
      SIMD + gameThat("(enableSimd(audio), audio.post(Events.dig))"),
    ),
  ];
  for (const [name, source] of Object.entries(PEERS)) {
    figures.push(await sized(`one sound with ${name}`, source, resolve(".")));
  }
  for (const [name, source] of [
    ["gameoff-150", gameThat(all)],
    ["everything", EVERYTHING],
  ]) {
    for (const [part, cost] of await costsOf(folder, source)) {
      figures.push(figure(`${name}: ${part}`, "bytes", cost));
    }
  }
  return figures;
}
