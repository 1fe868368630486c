import { spawn } from "node:child_process";
import { resolve } from "node:path";
import { onTestFinished } from "vitest";

/** Runs `bankroll audition` on a free port until the test ends, and gives the URL that it prints. */
export function startAudition(words: string[], main = resolve("dist/compiler/cli/main.js")) {
  const child = spawn(process.execPath, [main, "audition", ...words, "--port", "0"]);
  onTestFinished(() => void child.kill());
  let printed = "";
  return new Promise<string>((resolve, reject) => {
    child.stderr.on("data", (text) => (printed += text));
    child.stdout.on("data", (text) => {
      const [url] = /http:\S+\/(?=\n)/.exec((printed += text)) ?? [];
      if (url) resolve(url);
    });
    child.on("exit", () => reject(new Error(printed)));
  });
}
