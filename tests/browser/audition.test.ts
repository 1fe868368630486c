import { join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { useBrowser } from "../support/browsers.ts";
import { launchChromium } from "../support/chromium.ts";
import { CORPUS, scratchFolder, STARSHIP, succeed } from "../support/package.ts";
import { serve } from "../support/serve.ts";
import { openAudition, soon } from "./audition-page.ts";

const MASTER = "Master Audio Bus";

// Both titles are static sites, some way down from the server's root.
const folder = scratchFolder();
succeed("audition", STARSHIP, "--out", join(folder, "team/demo"));
succeed("audition", join(CORPUS, "gameoff-150/banks"), "--out", join(folder, "team/gameoff"));
const server = await serve(folder);
const browser = await launchChromium();
afterAll(() => browser.close().finally(server.close));

async function open(site: "demo" | "gameoff", options = {}) {
  const path = `/team/${site}/`;
  server.routes.set(path, (_, response) =>
    response.writeHead(302, { location: "index.html" }).end(),
  );
  return openAudition(browser, server.url + path, options);
}

test("the list is there before any click, and works from the keyboard", async () => {
  const { page, listed, chosen, log } = await open("demo");
  expect(await listed()).toHaveLength(11);
  await soon(() => page.locator("[type=search]:focus").count()).toBe(1);
  await page.keyboard.type("UI c");
  await soon(listed).toEqual(["ui_click", "ui_countdown"]);
  await page.keyboard.press("ArrowDown");
  await soon(chosen).toBe("ui_countdown");
  await page.keyboard.press("Enter");
  await soon(log).toContain("countdown_tick.wav started");
  expect(await page.locator(".code code").textContent()).toBe("audio.post(Events.ui_countdown);");

  await soon(async () => page.url()).toContain("#event=Events.ui_countdown");
  await page.reload();
  await soon(chosen).toBe("ui_countdown");
});

test("the demo's engine moves its own meters, follows its slider, and can be muted", async () => {
  const { page, play, meter, control, parts } = await open("demo");
  expect(await meter("ship")).toBe(-60);
  await play("engine_start");
  await soon(() => meter("ship")).toBeGreaterThan(-30);
  expect(await meter("weapons")).toBe(-60);
  await control("throttle").fill("0");
  await soon(parts).toEqual({
    "volume on engine_hum.wav": -3,
    "parameter throttle on engine_hum.wav": -6,
    "volume on bus sfx": -2,
  });

  await control("Mute sfx").click();
  await soon(() => meter(MASTER)).toBe(-60);
  await control("Mute sfx").click();
  await soon(() => meter(MASTER)).toBeGreaterThan(-40);
  await page.keyboard.press("Escape");
  await soon(() => meter(MASTER)).toBe(-60);
});

test("the demo's switch chooses another laser", async () => {
  const { play, choose, log } = await open("demo");
  await play("weapon_fire");
  await soon(log).toContain("laser_small.wav started");
  await choose("ship_size", "large");
  await play("weapon_fire");
  await soon(log).toContainEqual(
    expect.stringContaining("chose laser_large.wav for ship_size=large"),
  );
});

test("the demo's music shows its pending transition, makes it, and takes a stinger", async () => {
  const { page, play, choose, control, log } = await open("demo");
  const lane = (name: string) => page.locator(`.lane${name} > span`).allTextContents();
  await play("music_start");
  await soon(() => lane(":has(.playhead)")).toEqual(["segment of music_pad.wav"]);
  // It is pending for less than a beat, so the page itself keeps watch.
  const pending = page.evaluate(
    () =>
      new Promise((resolve) => {
        const watched = document.querySelector(".lane.transitions")!;
        new MutationObserver(() => resolve(watched.textContent)).observe(watched, {
          childList: true,
        });
      }),
  );
  await choose("alert", "red");
  await soon(log).toContainEqual(expect.stringMatching(/transition through segment of riser/));
  await soon(log).toContainEqual(expect.stringMatching(/chose music playlist \d+ for alert=red/));
  await choose("alert", "yellow");
  expect(await pending).toMatch(/riser|music playlist/);
  await control("Post victory").click();
  await soon(log).toContainEqual(expect.stringMatching(/^stinger: segment of fanfare/));
});

test("the demo's 65th engine waits, and the log says why", async () => {
  const { control, play, log } = await open("demo");
  await play("engine_start");
  await control("Play engine_start").evaluate((button: HTMLElement) => {
    for (let count = 0; count < 64; count++) button.click();
  });
  await soon(log).toContainEqual(expect.stringMatching(/is virtual: .*All 64 continuous voices/));
});

test("a real title's terrain chooses its footsteps", async () => {
  const { search, listed, play, choose, log } = await open("gameoff");
  await search.fill("menu cursor");
  await soon(listed).toEqual(["menu_cursor_back", "menu_cursor_move", "menu_cursor_select"]);
  for (const terrain of ["stone", "grass"]) {
    await search.fill("footsteps");
    await choose("Terrain", terrain);
    await play("footsteps");
    await soon(log).toContainEqual(expect.stringMatching(`^sfx_footsteps_${terrain}_.* started`));
  }
});

test("a real title's door fades as it is dragged away, and refuses a second voice", async () => {
  const { page, play, meter, control, parts, log } = await open("gameoff");
  await play("door_opens");
  await soon(() => meter("PlayerMaster")).toBeGreaterThan(-30);

  const { x, y, width, height } = (await control("Emitter position").boundingBox())!;
  const dragTo = (share: number) =>
    page.mouse.move(x + width * share, y + height / 2, { steps: 4 });
  await dragTo(0.5);
  await page.mouse.down();
  await dragTo(0.75);
  await soon(async () => (await parts())["distance, cone and obstacles"]).toBeLessThan(-10);
  await soon(() => meter("PlayerMaster")).toBeLessThan(-32);
  await dragTo(0.96);
  await page.mouse.up();
  // The door's curve ends at −16 dB, and the trap's in silence.
  await soon(async () => (await parts())["distance, cone and obstacles"]).toBe(-16);
  await play("spike_trap");
  // The trap sounds twice, 0.1 s apart, and the door must come after both.
  await soon(log).toContain("ended: finished");

  await play("door_opens");
  await page.getByLabel("Only what was not heard").check();
  const trap = expect.stringMatching(/spike_trap is inaudible: below −80 dB at distance 8\d/);
  await soon(log).toEqual([
    "sfx_obj_rock_pushing.wav refused: limit 1 on sfx_obj_rock_pushing.wav",
    trap,
    trap,
  ]);
});

test("a real title's music takes a trigger", async () => {
  const { page, play, control, log } = await open("gameoff");
  await play("play_music");
  await soon(() => page.locator(".timeline p").allTextContents()).toEqual([
    expect.stringContaining("180 bpm"),
  ]);
  await control("Post puzzle_success").click();
  await soon(log).toContainEqual(expect.stringMatching(/^stinger: /));
});

test("on a phone, each pane fits the screen and the chosen event can be played", async () => {
  const phone = { viewport: { width: 360, height: 700 }, isMobile: true, hasTouch: true };
  const { page, search, log } = await open("gameoff", phone);
  await search.fill("door_opens");
  for (const name of ["Events", "Controls", "Mix", "Log"]) {
    await page.locator("nav").getByRole("button", { name }).tap();
    const overflows = await page
      .locator("html, .pane:visible, .pane > section:visible")
      .evaluateAll((boxes) => boxes.map((box) => box.scrollWidth - box.clientWidth));
    expect(Math.max(...overflows), name).toBe(0);
  }
  await page.locator("footer").getByRole("button", { name: "Play" }).tap();
  await soon(log).toContain("sfx_obj_rock_pushing.wav started");
});

describe.each(["firefox", "webkit"] as const)("%s", (name) => {
  const run = useBrowser(name);
  test("plays the demo's music, and meters it", async () => {
    const log = await run(
      server,
      `const frame = Object.assign(document.createElement("iframe"), { width: 1200, height: 800 });
       frame.src = "/team/demo/index.html";
       document.body.append(frame);
       const find = (selector) => frame.contentDocument.querySelector(selector);
       await until(() => find("[aria-label='Play music_start']"));
       find("[aria-label='Play music_start']").click();
       await until(() => find("[aria-label='music level']").getAttribute("aria-valuenow") > -40);
       await until(() => find(".lane .segment"));
       return find(".log").textContent;`,
    );
    expect(log).toContain("music_pad.wav started");
  });
});
