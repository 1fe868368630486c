import { once, EventEmitter } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { launchers } from "../support/launchers.ts";
import { serve } from "../support/serve.ts";
import { bundle } from "./game.ts";

const CALL_TIMEOUT_MS = 300_000;

/** Each request carries the outcome of one call, and its reply is the next call. */
const driverFor = (module: string) => `
  import * as title from "./title/index.js";
  import * as calls from ${JSON.stringify(fileURLToPath(new URL(module, import.meta.url)))};
  for (let outcome = {}; ; ) {
    const reply = await fetch("/call", { method: "POST", body: JSON.stringify(outcome) });
    const [name, settings] = await reply.json();
    outcome = await calls[name](title, settings).then(
      (value) => ({ value }),
      (error) => ({ error: String(error) }),
    );
  }`;

export type Call = (name: string, settings?: object) => Promise<any>;

/** Opens a page with the title in `folder`, and lets `work` call the exports of `module` there. */
export async function inBrowser<Result>(
  name: "chromium" | "firefox",
  folder: string,
  module: string,
  work: (call: Call) => Promise<Result>,
) {
  writeFileSync(join(folder, "page.js"), await bundle(folder, driverFor(module)));
  writeFileSync(join(folder, "page.html"), '<script type="module" src="page.js"></script>');
  const site = await serve(folder);
  const page = new EventEmitter();
  site.routes.set("/call", async (request, reply) => page.emit("idle", reply, await json(request)));
  const idle = () => once(page, "idle", { signal: AbortSignal.timeout(CALL_TIMEOUT_MS) });

  const opened = idle();
  const browser = await launchers[name](`${site.url}/page.html`, false);
  try {
    let [reply, outcome] = await opened;
    return await work(async (...call) => {
      reply.end(JSON.stringify(call));
      [reply, outcome] = await idle();
      if (outcome.error) throw new Error(`In ${name}: ${outcome.error}`);
      return outcome.value;
    });
  } finally {
    await browser.close();
    site.close();
  }
}
