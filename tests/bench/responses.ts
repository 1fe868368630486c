import { inBrowser } from "./browser.ts";
import { MEDIA_RATE } from "./crowd.ts";
import { figure, interleaved, ratio, type Figure, type Settings } from "./figures.ts";
import { compileTitle } from "./game.ts";
import { toneOf } from "./tones.ts";

const PAGE = "./page/responses.ts";
const TONES = [1000, 5000, 10_000, 15_000];

function compileTones(folder: string) {
  const tones = TONES.map((hertz) => [
    `tone${hertz}`,
    { samples: toneOf(hertz), sampleRate: MEDIA_RATE },
  ]);
  const click = { samples: new Float32Array(480).fill(0.5) };
  compileTitle(folder, { events: { click, ...Object.fromEntries(tones) } });
}

export function emitters({ folder, rounds }: Settings) {
  compileTones(folder);
  return inBrowser("chromium", folder, PAGE, async (call) => {
    const { ours, native } = await interleaved(rounds, {
      ours: () => call("moveEmitters", { side: "bankroll", count: 1000 }),
      native: () => call("moveEmitters", { side: "native", count: 1000 }),
    });
    return [
      figure("1,000 moving emitters: Bankroll", "ms/frame", ours),
      figure("1,000 moving emitters: native panners", "ms/frame", native),
      ratio("native panners ÷ Bankroll", native, ours),
    ];
  });
}

export function latency({ folder, rounds }: Settings) {
  compileTones(folder);
  return inBrowser("chromium", folder, PAGE, async (call) => {
    const { bankroll, native, output } = await call("onsets", { count: 8 * rounds });
    return [
      figure("post() to first sample, on the context's clock", "ms", bankroll),
      figure("a native source's start() to first sample", "ms", native),
      figure("the context's own latency, which both add", "ms", output),
    ];
  });
}

export async function aliasing({ folder }: Settings) {
  compileTones(folder);
  const figures: Figure[] = [];
  for (const browser of ["chromium", "firefox"] as const) {
    await inBrowser(browser, folder, PAGE, async (call) => {
      for (const side of browser === "chromium" ? ["bankroll", browser] : [browser]) {
        for (const hertz of TONES) {
          const residue = await call("aliasing", { side, hertz });
          figures.push(figure(`${hertz} Hz from 44.1 to 48 kHz: ${side}`, "dB", residue));
        }
      }
    });
  }
  return figures;
}
