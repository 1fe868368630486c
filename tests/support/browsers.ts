import { json } from "node:stream/consumers";
import { afterAll } from "vitest";
import { launchers, type Launched } from "./launchers.ts";
import { listen, type Site } from "./serve.ts";

export const BROWSERS = ["chromium", "firefox", "webkit"] as const;
export type BrowserName = (typeof BROWSERS)[number];

const PAGE_TIMEOUT_MS = 170_000;
/**
 * About one time in fifty, WebKitGTK's main thread waits for GStreamer for ever as a context is suspended
 * and resumed. A page that does that is run once more if it has not answered by then.
 */
const HUNG_MS = 40_000;

/** Where a browser waits between pages. */
const LOBBY = `<!doctype html><script type="module">
  let next;
  while (!(next = await (await fetch("/next")).text())) await new Promise((go) => setTimeout(go, 50));
  location.replace(next);
</script>`;

/** Runs the test's module, and posts what it returns or throws. */
const driverFor = (lobby: string) => `
  const outcome = await import("./test.js").then((test) => test.default()).then(
    (value) => ({ value }),
    (error) => ({ error: error + "\\n" + error?.stack }),
  );
  await fetch("result", { method: "POST", body: JSON.stringify(outcome) }).catch(() => {});
  location.replace(${JSON.stringify(lobby)});`;

const testFor = (script: string) => `
  const click = () => fetch("click", { method: "POST" });
  const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
  const until = async (condition) => { while (!(await condition())) await sleep(10); };
  export default async () => {${script}\n};`;

let lastPage = 0;

/**
 * One browser for a test file or a `describe`, started on first use and closed after the tests.
 * Call it while tests are being collected. With `needsGesture`, the real autoplay policy applies.
 *
 *     describe.each(BROWSERS)("%s", (name) => {
 *       const run = useBrowser(name);
 *       test("…", async () => expect(await run(site, `return 1 + 1;`)).toBe(2));
 *     });
 *
 * A script is the body of an async function in a fresh page of `site`, and returns JSON. It can use
 * `import("/game.js")`, `sleep(ms)`, `until(condition)` and `click()`, which is a real click.
 */
export function useBrowser(name: BrowserName, { needsGesture = false } = {}) {
  let next = "";
  let lobby: Awaited<ReturnType<typeof listen>> | undefined;
  let browser: Promise<Launched> | undefined;

  async function close() {
    const closing = browser;
    browser = undefined;
    await (await closing)?.close();
  }
  afterAll(() => close().finally(() => lobby?.close()));

  async function attempt(site: Site, script: string, timeout: number) {
    lobby ??= await listen((request, response) => {
      if (request.url === "/") return response.setHeader("content-type", "text/html").end(LOBBY);
      if (request.url !== "/next") return response.writeHead(404).end();
      response.setHeader("cache-control", "no-store").end(next);
      next = "";
    });
    const launched = await (browser ??= launchers[name](lobby.url, needsGesture));

    const folder = `/page-${++lastPage}`;
    const files = {
      "index.html": `<!doctype html><body><script type="module" src="driver.js"></script>`,
      "driver.js": driverFor(lobby.url),
      "test.js": testFor(script),
    };
    for (const [file, text] of Object.entries(files)) {
      site.routes.set(`${folder}/${file}`, (_, response) => response.end(text));
    }
    site.routes.set(`${folder}/click`, (_, response) =>
      launched.click().then(() => response.end()),
    );

    let timer;
    const { value, error, stuck } = await new Promise<any>((resolve) => {
      timer = setTimeout(resolve, timeout, { error: "no result came", stuck: true });
      site.routes.set(`${folder}/result`, async (request, response) => {
        const outcome = await json(request);
        response.end(() => resolve(outcome));
      });
      next = `${site.url}${folder}/index.html`;
    });
    clearTimeout(timer);
    // WebKitGTK can crash as it leaves a page that is sounding, which would fail the next test.
    if (stuck || name === "webkit") await close();
    return { value, error, stuck };
  }

  return async function run(site: Site, script: string): Promise<any> {
    const mayHang = name === "webkit" && /\bsuspend(Audio)?\(/.test(script);
    const first = await attempt(site, script, mayHang ? HUNG_MS : PAGE_TIMEOUT_MS);
    const { value, error } =
      first.stuck && mayHang ? await attempt(site, script, PAGE_TIMEOUT_MS - HUNG_MS) : first;
    if (error) throw new Error(`In ${name}: ${error}`);
    return value;
  };
}
