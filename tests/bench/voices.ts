import { inBrowser, type Call } from "./browser.ts";
import { crowdTitle, RATE, VOICES } from "./crowd.ts";
import { against, figure, interleaved, ratio, type Figure, type Settings } from "./figures.ts";
import { compileTitle } from "./game.ts";

/** Each render has a new worklet, so this includes the time that its code takes to warm up. */
const RENDER_SECONDS = 5;
const LIVE_SECONDS = 3;
const LEVEL_TOLERANCE_DECIBELS = 0.5;

const NAMES = {
  bankroll: "Bankroll",
  native: "native nodes",
  nativePerBlock: "native nodes at k-rate",
};

async function compare(call: Call, rounds: number, sides: string[], moving: boolean) {
  const settings = { voices: VOICES, seconds: RENDER_SECONDS, moving };
  const results = await interleaved(
    rounds,
    Object.fromEntries(sides.map((side) => [side, () => call("render", { side, ...settings })])),
  );
  const state = moving ? "moving" : "still";
  const timesOf = (side: string) =>
    results[side].map(({ time }) => (time * 1e6) / (VOICES * RENDER_SECONDS * RATE));
  const times = sides.map((side) => figure(`${state}: ${NAMES[side]}`, "ns/sample", timesOf(side)));
  const peers = sides.slice(1).flatMap((side) => {
    const difference = results[side][0].level - results.bankroll[0].level;
    if (!(Math.abs(difference) < LEVEL_TOLERANCE_DECIBELS)) {
      throw new Error(`The level of ${NAMES[side]} is ${difference} dB from ours.`);
    }
    return [
      ratio(`${state}: ${NAMES[side]} ÷ Bankroll`, timesOf(side), timesOf("bankroll")),
      figure(`${state}: level of ${NAMES[side]}, less ours`, "dB", difference),
    ];
  });
  return { times, peers };
}

function offline(browser: "chromium" | "firefox", { folder, rounds }: Settings) {
  compileTitle(folder, crowdTitle());
  return inBrowser(browser, folder, "./page/voices.ts", async (call) => {
    // Firefox has no `automationRate`.
    const perBlock = browser === "chromium" ? ["nativePerBlock"] : [];
    const still = await compare(call, rounds, ["bankroll", "native"], false);
    const moving = await compare(call, rounds, ["bankroll", "native", ...perBlock], true);
    if (browser === "chromium") {
      still.peers[0] = against(2, 6, still.peers[0]);
      moving.peers[0] = against(15, 50, moving.peers[0]);
    }
    return [...still.times, ...still.peers, ...moving.times, ...moving.peers];
  });
}

export const voices = (settings: Settings) => offline("chromium", settings);
export const firefox = (settings: Settings) => offline("firefox", settings);

/** Bisects between 8 and 8,192 voices by their logarithm, which ends within a quarter. */
async function mostVoices(call: Call, side: string, moving: boolean) {
  let [held, failed] = [3, 13];
  let most = 0;
  for (let step = 0; step < 5; step++) {
    const exponent = (held + failed) / 2;
    const voices = Math.round(2 ** exponent);
    if (await call("dropouts", { side, voices, moving, seconds: LIVE_SECONDS })) failed = exponent;
    else [held, most] = [exponent, voices];
  }
  return most;
}

export function realTime({ folder }: Settings) {
  compileTitle(folder, crowdTitle());
  return inBrowser("chromium", folder, "./page/voices.ts", async (call) => {
    const idle = await call("dropouts", { side: "native", voices: 0, seconds: LIVE_SECONDS });
    const figures: Figure[] = [figure("an idle context", "dropouts", idle)];
    for (const moving of [false, true]) {
      for (const side of moving ? Object.keys(NAMES) : ["bankroll", "native"]) {
        const name = `${moving ? "moving" : "still"}: ${NAMES[side]}, with no dropout`;
        figures.push(figure(name, "voices", await mostVoices(call, side, moving)));
      }
    }
    return figures;
  });
}
