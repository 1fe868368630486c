import { execFile, execFileSync, spawn, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { promisify } from "node:util";
import { launchChromium } from "./chromium.ts";

export interface Launched {
  /** A real click inside the page. */
  click(): Promise<unknown>;
  close(): Promise<unknown>;
}

/** The programs that one browser needs, with a home folder of their own. */
function workspace() {
  const home = mkdtempSync(join(tmpdir(), "bankroll-browser-"));
  const env = {
    PATH: process.env.PATH,
    HOME: home,
    XDG_RUNTIME_DIR: home,
    PULSE_SERVER: `unix:${home}/sound`,
    DISPLAY: "",
    NO_AT_BRIDGE: "1",
    WEBKIT_DISABLE_COMPOSITING_MODE: "1",
  };
  const children: ChildProcess[] = [];
  const start = async (program: string, words: string[], stdout: "pipe" | "ignore" = "ignore") => {
    const child = spawn(program, words, {
      env,
      detached: true,
      stdio: ["ignore", stdout, "ignore"],
    });
    await once(child, "spawn").catch(() => {
      throw new Error(`Cannot start ${program}. Run .ci/browsers to install it.`);
    });
    children.push(child);
    return child;
  };
  return {
    home,
    start,
    async startDisplay() {
      const words = ["-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "800x600x24"];
      const [number] = await once((await start("Xvfb", words, "pipe")).stdout!, "data");
      env.DISPLAY = `:${String(number).trim()}`;
    },
    async startSoundServer() {
      const server = await start("pulseaudio", [
        "-n",
        "--exit-idle-time=-1",
        "--load=module-null-sink rate=48000 norewinds=1",
        `--load=module-native-protocol-unix auth-anonymous=1 socket=${home}/sound`,
      ]);
      while (!existsSync(`${home}/sound`)) {
        if (server.exitCode !== null) throw new Error("PulseAudio did not start.");
        await setTimeout(20);
      }
    },
    click: () => promisify(execFile)("xdotool", ["mousemove", "250", "300", "click", "1"], { env }),
    async close() {
      for (const child of children.toReversed()) {
        if (child.exitCode !== null || child.signalCode) continue;
        // A display must be left to remove its lock file.
        process.kill(-child.pid!, child.spawnfile === "Xvfb" ? "SIGTERM" : "SIGKILL");
        await once(child, "exit");
      }
      rmSync(home, { recursive: true, force: true, maxRetries: 5 });
    },
  };
}

/** `url` is also the proxy, so that nothing a browser asks for by itself leaves the machine. */
function firefoxPreferences(url: string, needsGesture: boolean) {
  const { hostname, port } = new URL(url);
  return Object.entries({
    "media.autoplay.default": needsGesture ? 1 : 0,
    "network.proxy.type": 1,
    "network.proxy.http": hostname,
    "network.proxy.http_port": Number(port),
    "network.proxy.ssl": hostname,
    "network.proxy.ssl_port": Number(port),
    "network.proxy.failover_direct": false,
    "network.proxy.allow_bypass": false,
    "network.dns.disabled": true,
    "network.trr.mode": 5,
    "network.captive-portal-service.enabled": false,
    "network.connectivity-service.enabled": false,
    "app.normandy.enabled": false,
    "browser.aboutwelcome.enabled": false,
    "browser.newtabpage.enabled": false,
    "browser.preonboarding.enabled": false,
    "browser.region.update.enabled": false,
    "browser.safebrowsing.malware.enabled": false,
    "browser.safebrowsing.phishing.enabled": false,
    "browser.shell.checkDefaultBrowser": false,
    "browser.startup.homepage_override.mstone": "ignore",
    "datareporting.healthreport.uploadEnabled": false,
    "datareporting.policy.dataSubmissionEnabled": false,
    // Firefox otherwise discards a click that comes as soon as a page has loaded.
    "dom.input_events.security.minNumTicks": 0,
    "dom.input_events.security.minTimeElapsedInMS": 0,
    "dom.max_script_run_time": 0,
    "dom.push.connection.enabled": false,
    "extensions.update.enabled": false,
    "media.gmp-manager.updateEnabled": false,
    "termsofuse.bypassNotification": true,
  })
    .map(([name, value]) => `user_pref("${name}", ${JSON.stringify(value)});\n`)
    .join("");
}

/** Each opens `url` in a fresh profile. */
export const launchers = {
  async chromium(url: string, needsGesture: boolean): Promise<Launched> {
    const policy = needsGesture ? "document-user-activation-required" : "no-user-gesture-required";
    const browser = await launchChromium([
      `--autoplay-policy=${policy}`,
      `--proxy-server=${url}`,
      "--js-flags=--expose-gc",
    ]);
    const page = await browser.newPage();
    await page.goto(url, { waitUntil: "commit" });
    return { click: () => page.mouse.click(250, 300), close: () => browser.close() };
  },

  async firefox(url: string, needsGesture: boolean): Promise<Launched> {
    const space = workspace();
    writeFileSync(join(space.home, "user.js"), firefoxPreferences(url, needsGesture));
    await Promise.all([space.startDisplay(), space.startSoundServer()]);
    await space.start("firefox-esr", ["--no-remote", "--profile", space.home, url]);
    return space;
  },

  async webkit(url: string, needsGesture: boolean): Promise<Launched> {
    const files = execFileSync("dpkg", ["-L", "libwebkit2gtk-4.1-0"], { encoding: "utf8" });
    const program = files.split("\n").find((file) => file.endsWith("/MiniBrowser"))!;
    const space = workspace();
    await space.startDisplay();
    await space.start(program, [`--autoplay-policy=${needsGesture ? "deny" : "allow"}`, url]);
    return space;
  },
};
