import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { interceptAudio } from "bankroll/node";
import { compile } from "../../compiler/compile.ts";
import { writeOutput } from "../../compiler/emit/write-output.ts";
import { writeTitle } from "./bank-writer/index.ts";
import { inputOf } from "./compiled.ts";

/**
 * Compiles a title into `folder`. `open` gives a fresh, headless copy of its `names.ts`, in which a
 * bank's module comes only when `network` lets it.
 */
export async function namedTitle(folder: string, spec: Parameters<typeof writeTitle>[0]) {
  const { files } = await compile(inputOf(writeTitle(spec)), { codec: "lossless" });
  await writeOutput(folder, files);
  const text = (files.get("names.ts") as string)
    .replaceAll('from "bankroll";', 'from "bankroll/node";')
    .replace(/import\("\.\/banks\/(\w+)\.js"\)/g, 'network.fetch("$1").then(() => $&)');
  const path = join(folder, "gated-names.ts");
  writeFileSync(path, `${text}\nexport const network: any = {};`);
  const index = await import(join(folder, "index.ts"));
  let copies = 0;

  return async function open() {
    const names = await import(`${path}?copy=${++copies}`);
    const gates = new Map<string, { opened: Promise<void>; open?: () => void }>();
    const broken = new Set<string>();
    names.network.fetch = async (bank: string) => {
      if (broken.has(bank)) throw new Error(`no ${bank}`);
      await gates.get(bank)?.opened;
    };
    const diagnostics: { code: string; message: string }[] = [];
    const options = { onDiagnostic: (diagnostic) => diagnostics.push(diagnostic) };
    interceptAudio({ media: join(folder, "media") });
    const audio = await names.createAudio(options);
    return {
      ...index,
      ...names,
      names,
      audio,
      options,
      diagnostics,
      broken,
      holdBank: names.hold,
      hold(bank: string) {
        let open;
        const opened = new Promise<void>((resolve) => (open = resolve));
        gates.set(bank, { opened, open });
      },
      /** Renders as a browser would, without waiting for code. */
      async pass(seconds: number) {
        await setImmediate();
        const supplies = [...audio.session.supplies];
        audio.session.supplies.clear();
        const [left] = await audio.step(seconds);
        for (const supply of supplies) audio.session.supplies.add(supply);
        return left;
      },
      async release(bank: string) {
        gates.get(bank)!.open!();
        await names.findBank(bank);
        await setImmediate();
      },
      /** The level that the output settles at. */
      async level() {
        const [left] = await audio.step(0.05);
        return Math.round(left.at(-1) * 1e3) / 1e3 + 0;
      },
    };
  };
}
