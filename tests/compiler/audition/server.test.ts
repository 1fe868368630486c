import { once } from "node:events";
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { request, Server } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { expect, onTestFinished, test, vi } from "vitest";
import { serveSite } from "../../../compiler/audition/server.ts";
import { startAudition } from "../../support/audition.ts";
import { bankroll, scratchFolder, STARSHIP, succeed } from "../../support/package.ts";
import { listen } from "../../support/serve.ts";

const folder = scratchFolder();

/** Unlike `fetch`, it sends the path and the Host header as they are given. */
async function ask(url: string, path: string, { method = "GET", host = new URL(url).host } = {}) {
  const { port } = new URL(url);
  const sent = request({ host: "127.0.0.1", port, path, method, headers: { host } }).end();
  const [response] = await once(sent, "response");
  return { status: response.statusCode, body: await text(response) };
}

async function served() {
  const server = await serveSite({ version: "1", files: new Map([["index.html", "page"]]) }, 0);
  onTestFinished(server.close);
  return server;
}

test("it listens on loopback alone", async () => {
  const listening = vi.spyOn(Server.prototype, "listen");
  await served();
  expect((listening.mock.contexts[0] as Server).address()).toMatchObject({ address: "127.0.0.1" });
  listening.mockRestore();
});

test.each([
  ["localhost:4747", 200],
  ["LOCALHOST", 200],
  ["127.0.0.1:80", 200],
  ["[::1]:4747", 200],
  ["other.example", 403],
  ["localhost.other.example", 403],
  ["127.0.0.1.other.example:4747", 403],
  ["localhost:4747@other.example", 403],
])("a request with the Host header %s gets %i", async (host, status) => {
  const { url } = await served();
  expect((await ask(url, "/", { host })).status).toBe(status);
  if (status === 403) expect((await ask(url, "/status", { host })).status).toBe(403);
});

test("it takes nothing in", async () => {
  expect((await ask((await served()).url, "/", { method: "PUT" })).status).toBe(405);
});

test("the command serves its own output, and neither its input nor what is beside it", async () => {
  const banks = join(folder, "banks");
  cpSync(STARSHIP, banks, { recursive: true });
  const beside = join(folder, "notes.txt");
  writeFileSync(beside, "private");
  const url = await startAudition([banks]);
  expect(JSON.parse((await ask(url, "/catalogue.json?x")).body).events).toHaveLength(13);
  for (const path of [
    "/Init.bnk",
    "/../notes.txt",
    "/media/../../notes.txt",
    "/%2e%2e/notes.txt",
    "/..%5cnotes.txt",
    beside,
    `/${beside}`,
    "/package.json",
    "/media/",
    "/%",
    "/__proto__",
  ]) {
    expect(await ask(url, path), path).toEqual({ status: 404, body: "Not found." });
  }
});

test("a port that is in use, and an input that is not there, end it with their causes", async () => {
  const other = await listen((_, response) => response.end());
  onTestFinished(other.close);
  const { port } = new URL(other.url);
  expect(bankroll("audition", STARSHIP, "--port", port)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("is in use. Choose another with --port."),
  });
  expect(bankroll("audition", join(folder, "absent"), "--port", "0")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("absent"),
  });
});

test("--out replaces its own site, and no file of the user's", () => {
  const site = join(folder, "site");
  succeed("audition", STARSHIP, "--out", site);
  const titles = () => readdirSync(site).filter((name) => name.startsWith("title-"));
  const [first] = titles();
  writeFileSync(join(site, "CNAME"), "mine");
  succeed("audition", "templates/library/library.json", "--out", site);
  expect(titles()).toHaveLength(1);
  expect(titles()).not.toContain(first);
  expect(existsSync(join(site, "CNAME"))).toBe(true);

  const game = join(folder, "game");
  mkdirSync(game);
  writeFileSync(join(game, "index.html"), "mine");
  expect(bankroll("audition", STARSHIP, "--out", game).status).toBe(1);
  expect(readFileSync(join(game, "index.html"), "utf8")).toBe("mine");
});
