import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { memory, startSoak } from "./soak.ts";

const ROUNDS = 10;
/** What the last three rounds may exceed the three after the first by. Voices in flight vary. */
const ALLOWED_GROWTH = { objects: 1.03, megabytes: 1.1, wasmMegabytes: 1.1, meanVoices: 1.1 };
const ALLOWED_SLOWING = 1.25;

const total = (rounds, key: string) => rounds.reduce((sum, round) => sum + round[key], 0);

/** The two take turns, so that whatever else the machine is doing slows both. */
async function timeRatio(aged, fresh) {
  await fresh.play(4000);
  const turns: any[][] = [[], []];
  for (let turn = 0; turn < 50; turn++) {
    turns[0].push(await aged.play(160));
    turns[1].push(await fresh.play(160));
  }
  return total(turns[0], "microsecondsABlock") / total(turns[1], "microsecondsABlock");
}

/** Plays the soak's title in `<game>/title` on one engine, and returns what went wrong. */
export async function headless(game: string, posts: number, seed: number) {
  const title = await import(pathToFileURL(join(game, "title/index.ts")).href);
  const start = () => startSoak(title, join(game, "title/media"), seed);
  const soak = start();
  const rounds: object[] = [];
  console.log("posts\tvoices\tµs CPU a block\tobjects\tMB\tWebAssembly MB");
  while (rounds.length < ROUNDS) {
    const round = { ...(await soak.play(posts / ROUNDS)), ...memory() };
    const { meanVoices, microsecondsABlock, objects, megabytes, wasmMegabytes } = round;
    const figures = [meanVoices.toFixed(1), microsecondsABlock.toFixed(), objects];
    const sizes = [megabytes, wasmMegabytes].map((size) => size.toFixed(1));
    console.log([soak.counts.posted, ...figures, ...sizes].join("\t"));
    rounds.push(round);
  }
  const slowing = await timeRatio(soak, start());
  const failures = await soak.finish();
  const { posted, ended, asked, answered } = soak.counts;
  console.log(`A block takes ${slowing.toFixed(2)} times as long as on a new engine.`);
  console.log(`${ended} of ${posted} posts ended; ${answered} of ${asked} other promises settled.`);
  return [
    ...failures,
    ...Object.entries(ALLOWED_GROWTH).map(
      ([key, ratio]) =>
        total(rounds.slice(-3), key) > ratio * total(rounds.slice(1, 4), key) && `${key} grew.`,
    ),
    slowing > ALLOWED_SLOWING && "The time a block grew.",
  ].filter(Boolean);
}
