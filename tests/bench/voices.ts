import { roomVerb } from "../support/bank-writer/index.ts";
import { inBrowser, type Call } from "./browser.ts";
import { crowdTitle, MAX_DISTANCE, RATE, VOICES, type Scene } from "./crowd.ts";
import { against, figure, interleaved, ratio, type Figure, type Settings } from "./figures.ts";
import { compileTitle } from "./game.ts";

/** Each render has a new worklet, so this includes the time that its code takes to warm up. */
const RENDER_SECONDS = 5;
const LIVE_SECONDS = 3;
const LEVEL_TOLERANCE_DECIBELS = 0.5;

const NAMES = {
  bankroll: "Bankroll",
  plain: "Bankroll without WebAssembly",
  native: "native nodes",
  nativePerBlock: "native nodes at k-rate",
};

interface Row {
  readonly name: string;
  readonly scene: Scene;
  readonly moving?: boolean;
  /** In Chromium. Elsewhere, and for the other rows, the floor is to be ahead. */
  readonly target?: [floor: number, goal: number];
}

const ROWS: Row[] = [
  { name: "still", scene: "filtered", target: [7, 12] },
  { name: "moving", scene: "filtered", moving: true, target: [6, 10] },
  { name: "no filters", scene: "unfiltered" },
  { name: "stereo", scene: "stereo" },
  { name: "16 buses and a reverb", scene: "buses" },
];

async function compare(call: Call, rounds: number, row: Row, isChromium: boolean) {
  const { name, scene, moving } = row;
  // At k-rate a moving filter is worked out once a block, as ours is. Firefox has no such setting.
  const peer = moving && isChromium ? "nativePerBlock" : "native";
  const sides = ["bankroll", peer, ...(row === ROWS[0] ? ["plain"] : [])];
  const settings = { voices: VOICES, seconds: RENDER_SECONDS, moving, scene };
  const results = await interleaved(
    rounds,
    Object.fromEntries(sides.map((side) => [side, () => call("render", { side, ...settings })])),
  );
  const timesOf = (side: string) =>
    results[side].map(({ time }) => (time * 1e6) / (VOICES * RENDER_SECONDS * RATE));
  for (const side of sides) {
    const difference = results[side][0].level - results.bankroll[0].level;
    if (!(Math.abs(difference) < LEVEL_TOLERANCE_DECIBELS)) {
      throw new Error(`${name}: the level of ${NAMES[side]} is ${difference} dB from ours.`);
    }
  }
  const [floor, goal] = (isChromium && row.target) || [1, 3];
  const lead = ratio(`${name}: ${NAMES[peer]} ÷ Bankroll`, timesOf(peer), timesOf("bankroll"));
  return [
    ...sides.map((side) => figure(`${name}: ${NAMES[side]}`, "ns/sample", timesOf(side))),
    against(floor, goal, lead),
  ];
}

export function sceneTitle() {
  const scenes = [...new Set(ROWS.map(({ scene }) => scene))];
  return crowdTitle({ scenes, reverb: roomVerb(-96.3, -12, 1.5) });
}

function offline(browser: "chromium" | "firefox", { folder, rounds }: Settings) {
  compileTitle(folder, sceneTitle());
  return inBrowser(browser, folder, "./page/voices.ts", async (call) => {
    const figures: Figure[] = [];
    for (const row of ROWS)
      figures.push(...(await compare(call, rounds, row, browser === "chromium")));
    return figures;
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
      for (const side of ["bankroll", "plain", moving ? "nativePerBlock" : "native"]) {
        const name = `${moving ? "moving" : "still"}: ${NAMES[side]}, with no dropout`;
        figures.push(figure(name, "voices", await mostVoices(call, side, moving)));
      }
    }
    return figures;
  });
}
