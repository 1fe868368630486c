import { inBrowser, type Call } from "./browser.ts";
import { crowdTitle, MAX_DISTANCE, RATE, VOICES } from "./crowd.ts";
import { against, figure, interleaved, ratio, type Figure, type Settings } from "./figures.ts";
import { compileTitle } from "./game.ts";

/** Each render has a new worklet, so this includes the time that its code takes to warm up. */
const RENDER_SECONDS = 5;
const LIVE_SECONDS = 3;
const LEVEL_TOLERANCE_DECIBELS = 0.5;

const NAMES = {
  bankroll: "Bankroll",
  simd: "Bankroll with SIMD",
  native: "native nodes",
  nativePerBlock: "native nodes at k-rate",
};

const OURS = ["bankroll", "simd"];

async function compare(call: Call, rounds: number, peers: string[], moving: boolean) {
  const sides = [...OURS, ...peers];
  const settings = { voices: VOICES, seconds: RENDER_SECONDS, moving };
  const results = await interleaved(
    rounds,
    Object.fromEntries(sides.map((side) => [side, () => call("render", { side, ...settings })])),
  );
  const state = moving ? "moving" : "still";
  const timesOf = (side: string) =>
    results[side].map(({ time }) => (time * 1e6) / (VOICES * RENDER_SECONDS * RATE));
  const levels = sides.slice(1).map((side) => {
    const difference = results[side][0].level - results.bankroll[0].level;
    if (!(Math.abs(difference) < LEVEL_TOLERANCE_DECIBELS)) {
      throw new Error(`The level of ${NAMES[side]} is ${difference} dB from ours.`);
    }
    return figure(`${state}: level of ${NAMES[side]}, less ours`, "dB", difference);
  });
  return {
    times: sides.map((side) => figure(`${state}: ${NAMES[side]}`, "ns/sample", timesOf(side))),
    ratios: peers.flatMap((peer) =>
      OURS.map((side) =>
        ratio(`${state}: ${NAMES[peer]} ÷ ${NAMES[side]}`, timesOf(peer), timesOf(side)),
      ),
    ),
    levels,
  };
}

function offline(browser: "chromium" | "firefox", { folder, rounds }: Settings) {
  compileTitle(folder, crowdTitle());
  return inBrowser(browser, folder, "./page/voices.ts", async (call) => {
    // Firefox has no `automationRate`.
    const perBlock = browser === "chromium" ? ["nativePerBlock"] : [];
    const still = await compare(call, rounds, ["native"], false);
    const moving = await compare(call, Math.ceil(rounds / 2), ["native", ...perBlock], true);
    for (const side of browser === "chromium" ? OURS.keys() : []) {
      still.ratios[side] = against(2, 6, still.ratios[side]);
      moving.ratios[side] = against(15, 50, moving.ratios[side]);
    }
    return [still, moving].flatMap(({ times, ratios, levels }) => [...times, ...ratios, ...levels]);
  });
}

/** The same 2,000 voices within their attenuation's reach, and far beyond it. */
export function virtual({ folder, rounds }: Settings) {
  compileTitle(folder, crowdTitle({ virtual: true }));
  return inBrowser("chromium", folder, "./page/voices.ts", async (call) => {
    // Each takes a second or two, so that warming up is as small a part of both.
    async function timeOf(seconds: number, scale: number) {
      const settings = { side: "bankroll", voices: 2000, seconds, scale };
      const { time, level } = await call("render", settings);
      // JSON has no -Infinity.
      if (scale === 1 ? !(level > -40) : level !== null) throw new Error(`It is at ${level} dB.`);
      return time / seconds;
    }
    const { real, silent } = await interleaved(rounds, {
      real: () => timeOf(2, 1),
      silent: () => timeOf(40, MAX_DISTANCE),
    });
    return [
      figure("2,000 real voices", "ms/s", real),
      figure("2,000 virtual voices", "ms/s", silent),
      against(10, 50, ratio("real ÷ virtual", real, silent)),
    ];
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
      for (const side of moving ? Object.keys(NAMES) : [...OURS, "native"]) {
        const name = `${moving ? "moving" : "still"}: ${NAMES[side]}, with no dropout`;
        figures.push(figure(name, "voices", await mostVoices(call, side, moving)));
      }
    }
    return figures;
  });
}
