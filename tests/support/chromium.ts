import { execSync } from "node:child_process";
import { chromium } from "playwright-core";

/** Debian's Chromium, or the one that `CHROMIUM` names. */
export function launchChromium(args: string[] = []) {
  return chromium.launch({
    executablePath:
      process.env.CHROMIUM ?? execSync("command -v chromium", { encoding: "utf8" }).trim(),
    args: [
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-quic",
      ...args,
    ],
  });
}
