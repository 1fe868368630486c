import type { Browser, BrowserContextOptions, Page } from "playwright-core";
import { expect, onTestFinished } from "vitest";

export const soon = <Value>(read: () => Promise<Value>) => expect.poll(read, { timeout: 30_000 });

/** What can be tapped and is smaller than a fingertip. A checkbox is tapped by its label. */
export const smallTargets = (page: Page) =>
  page
    .locator(":is(button, select, summary, label, input:not([type=checkbox])):visible")
    .evaluateAll((targets) =>
      targets
        .filter((target: HTMLElement) => Math.min(target.offsetWidth, target.offsetHeight) < 40)
        .map((target) => target.outerHTML),
    );

/** The audition page. The test fails if it logs an error or asks for anything outside its own URL. */
export async function openAudition(browser: Browser, url: string, options?: BrowserContextOptions) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, ...options });
  page.setDefaultTimeout(30_000);
  const faults: string[] = [];
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(`${error}`));
  page.on("request", (request) => {
    const asked = request.url();
    if (!asked.startsWith(url) && !asked.startsWith("blob:")) faults.push(asked);
  });
  onTestFinished(async () => {
    await page.close();
    expect(faults).toEqual([]);
  });
  await page.goto(url);
  const search = page.getByRole("searchbox");
  await search.waitFor();
  const control = (name: string) => page.getByLabel(name, { exact: true });

  return {
    page,
    faults,
    search,
    control,
    choose: (name: string, label: string) => control(name).selectOption({ label }),
    listed: () => page.locator("[role=row] .name").allTextContents(),
    chosen: () => page.locator(".event-name").textContent(),
    /** Newest first. */
    log: () => page.locator(".log li > :last-child").allTextContents(),
    /** In dB, and no lower than −60. */
    meter: async (bus: string) => +(await control(`${bus} level`).getAttribute("aria-valuenow"))!,
    /** The terms of the gain of the voice that is open, in dB by label. */
    async parts() {
      const texts = await page.locator(".parts :is(dt, dd)").allTextContents();
      const decibels = (at: number) => parseFloat(texts[at].replace("−", "-"));
      return Object.fromEntries(
        texts.flatMap((text, at) => (at % 2 ? [] : [[text, decibels(at + 1)]])),
      );
    },
    button: (name: string) => page.getByRole("button", { name, exact: true }),
    texts: (selector: string) => page.locator(selector).allTextContents(),
    async play(name: string) {
      await search.fill(name);
      await search.press("Enter");
    },
  };
}
