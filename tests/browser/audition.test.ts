import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { useBrowser } from "../support/browsers.ts";
import { launchChromium } from "../support/chromium.ts";
import { CORPUS, scratchFolder, STARSHIP, succeed } from "../support/package.ts";
import { serve } from "../support/serve.ts";
import { openAudition, smallTargets, soon } from "./audition-page.ts";

const MASTER = "Master Audio Bus";

// The titles are static sites, some way down from the server's root.
const folder = scratchFolder();
succeed("audition", STARSHIP, "--out", join(folder, "team/demo"));
succeed("audition", join(CORPUS, "gameoff-150/banks"), "--out", join(folder, "team/gameoff"));
succeed("audition", join(CORPUS, "tetris-145/banks"), "--out", join(folder, "team/tetris"));
const server = await serve(folder);
const browser = await launchChromium();
afterAll(() => browser.close().finally(server.close));

async function open(site: "demo" | "gameoff" | "tetris", options = {}) {
  const path = `/team/${site}/`;
  server.routes.set(path, (_, response) =>
    response.writeHead(302, { location: "index.html" }).end(),
  );
  return openAudition(browser, server.url + path, options);
}

test("the list is there before any click, and works from the keyboard", async () => {
  const { page, listed, chosen, log } = await open("demo");
  const { events } = JSON.parse(readFileSync(join(folder, "team/demo/catalogue.json"), "utf8"));
  expect(await listed()).toEqual(events.map(({ name }) => name));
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
  const { search, listed, play, choose, log, texts } = await open("gameoff");
  await search.fill("menu cursor");
  await soon(listed).toEqual(["menu_cursor_back", "menu_cursor_move", "menu_cursor_select"]);
  for (const terrain of ["stone", "grass"]) {
    await search.fill("footsteps");
    await choose("Terrain", terrain);
    await play("footsteps");
    await soon(log).toContainEqual(expect.stringMatching(`^sfx_footsteps_${terrain}_.* started`));
    // They are shorter than the time between two snapshots.
    await soon(async () => (await texts(".voice"))[0]).toMatch(new RegExp(`_${terrain}_.*ended`));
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

test("a switch that a parameter drives shows and logs its value", async () => {
  const { page, control, log, texts } = await open("tetris");
  await page.getByText("Other controls").click();
  const stage = () => texts("[aria-label=stages] :checked");
  await soon(stage).toEqual(["stage_01"]);
  await control("stage_number value").fill("2");
  await soon(stage).toEqual(["stage_02"]);
  await soon(log).toEqual(["set stages=stage_02"]);
});

test("a parameter that an event set can be reset, whichever event is chosen", async () => {
  const { page, play, search, control, button } = await open("gameoff");
  const reading = () => page.locator(".label", { hasText: "path_pitch" }).innerText();
  await play("path_correct_04");
  await soon(reading).toBe("path_pitch now 78");
  await search.fill("footsteps");
  await page.getByText("Other controls").click();
  await control("Reset path_pitch").click();
  await soon(reading).not.toContain("now");

  await play("path_correct_04");
  await soon(reading).toBe("path_pitch now 78");
  await button("Reset all").click();
  await page.getByText("as it was at the start").waitFor();
  await soon(reading).not.toContain("now");
});

test("a trigger with no music, and a solo out of sight, are explained", async () => {
  const { page, play, control, button, log, texts, meter } = await open("gameoff");
  await page.getByLabel("Only what was not heard").check();
  await play("checkpoint");
  await soon(log).toEqual(["trigger checkpoint plays no stinger: no music is playing"]);

  await control("Solo MusicMaster").click();
  await page.getByLabel("Only those used so far").check();
  await play("door_opens");
  await soon(log).toContain("sfx_obj_rock_pushing.wav is inaudible: bus MusicMaster is soloed");
  expect(await texts("[role=status]")).toEqual(["Soloed: MusicMaster."]);
  expect(await texts(".voice .badge")).toEqual(["muted"]);
  expect(await control("Solo MusicMaster").isVisible()).toBe(true);
  await button("Hear all").click();
  await soon(() => meter(MASTER)).toBeGreaterThan(-30);
});

test("a link to an unknown event says so, and each event's pane starts at its top", async () => {
  const { page, search, chosen, texts } = await open("gameoff");
  await page.evaluate(() => (location.hash = "event=Events.no_such"));
  await soon(() => texts("[role=alert]")).toEqual([expect.stringContaining("Events.no_such")]);
  expect(await texts(".event-name")).toEqual([]);
  await page.evaluate(() => (location.hash = "event=play_music"));
  await soon(chosen).toBe("play_music");
  expect(await texts("[role=alert]")).toEqual([]);

  const scrolled = () => page.locator(".event").evaluate((pane) => pane.scrollTop);
  await page.getByText("Other controls").click();
  await page.getByText("What it does").scrollIntoViewIfNeeded();
  expect(await scrolled()).toBeGreaterThan(0);
  await search.fill("door_opens");
  await soon(chosen).toBe("door_opens");
  expect(await scrolled()).toBe(0);
});

test("a media error is shown until the file has come", async () => {
  const { page, play, texts, log, faults } = await open("demo");
  await page.route("**/media/*", (route) => route.fulfill({ status: 503 }));
  await play("ui_click");
  await soon(() => texts("[role=alert]")).toEqual([expect.stringContaining("ERR_MEDIA_LOAD")]);
  await soon(log).toContain("ended: failed");
  await page.unroute("**/media/*");
  await play("ui_click");
  await soon(log).toContain("ended: finished");
  await soon(() => texts("[role=alert]")).toEqual([]);
  faults.push(...faults.splice(0).filter((fault) => !fault.includes("503")));
});

test.each([
  [360, 700],
  [844, 390],
])(
  "on a phone of %i by %i, all fits and can be tapped while music plays",
  async (width, height) => {
    const phone = { viewport: { width, height }, isMobile: true, hasTouch: true };
    const { page, search, play, button, log } = await open("gameoff", phone);
    await play("play_music");
    await search.fill("door_opens");
    for (const name of ["Events", "Controls", "Mix", "Log"]) {
      await page.locator("nav").getByRole("button", { name }).tap();
      if (name === "Controls") {
        await page.locator(".music").waitFor();
        expect((await page.locator(".event").boundingBox())!.height).toBeGreaterThan(
          height / 2 - 20,
        );
        for (const added of ["Add emitter", "Add room", "Add door"]) await button(added).tap();
      }
      const overflows = await page
        .locator("html, .pane:visible, .pane > section:visible, .bus-name:visible")
        .evaluateAll((boxes) => boxes.map((box) => box.scrollWidth - box.clientWidth));
      expect(Math.max(...overflows), name).toBe(0);
      expect(await smallTargets(page), name).toEqual([]);
    }
    await page.locator("footer").getByRole("button", { name: "Play" }).tap();
    await soon(log).toContain("sfx_obj_rock_pushing.wav started");
  },
);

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
