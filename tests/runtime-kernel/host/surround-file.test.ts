import worklet from "#unit/worklet";
import { expect, onTestFinished, test, vi } from "vitest";
import { surroundFromFile } from "../../../runtime-kernel/host/surround.ts";
import { webLoader } from "../../../runtime-kernel/host/web-loader.ts";
import { SURROUND_UNIT } from "../../../runtime-kernel/link/speakers.ts";

const [registry] = worklet.name.split(".");
const CURRENT = `"${registry}.${SURROUND_UNIT}"`;

function load(options, addModule) {
  const context = { audioWorklet: { addModule } };
  const lifetime = new AbortController().signal;
  const session = { context, media: { lifetime } };
  return surroundFromFile(session, webLoader(context, options, lifetime));
}

test("an earlier version's surround code in the browser's cache is fetched again", async () => {
  const fetchCached = async (_, { cache }) => new Response(cache ? CURRENT : '"earlier.surround"');
  const added = [];
  await load({ fetch: fetchCached }, async (url) => added.push(await (await fetch(url)).text()));
  expect(added).toEqual([CURRENT]);
});

test("under a strict policy, its URL changes with the version", async () => {
  const { text } = worklet;
  worklet.text = undefined;
  onTestFinished(() => void (worklet.text = text));
  const addModule = vi.fn(async () => {});
  await load({ workletUrl: "worklet/" }, addModule);
  expect(addModule.mock.calls).toEqual([[`worklet/surround.js?${registry}`]]);
});
