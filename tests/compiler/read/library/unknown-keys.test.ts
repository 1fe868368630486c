import { expect, test } from "vitest";
import { lowerInput } from "../../../../compiler/compile.ts";
import { inspect } from "../../../../compiler/inspect-input.ts";
import { levelWav, refusals, saveLibrary } from "../../../support/libraries.ts";

const CARBON = { schema: "carbonenginejs.audioLibrary", schemaVersion: 2, metadata: {} };

function library(settings, top = {}) {
  const nodes = { hum: { type: "sound", mediaId: "hum", ...settings } };
  const json = { media: { hum: "hum.wav" }, events: { go: "hum" }, nodes, ...top };
  return saveLibrary(json, { "hum.wav": levelWav(0.5, 0.01) });
}

const severities = ({ diagnostics }) => diagnostics.map(({ severity }) => severity);

test.each([
  [{ volume: -30 }, {}, /nodes\.hum\.volume .*"gainDb"/],
  [{ gianDb: -3 }, {}, /gianDb .*"gainDb"/],
  [{ effects: [{ type: "delay", feedbak: 1 }] }, {}, /feedbak .*"feedback"/],
  [{}, { events: { go: [{ nodeId: "hum", delay: 5 }] } }, /go\[0\]\.delay .*"delayMs"/],
  [{}, { buses: { music: { volume: -6 } } }, /music\.volume .*"gainDb"/],
  [{}, { media: { hum: { path: "hum.wav", loop: true } } }, /loop .*on the sound's node/],
  [{}, { progams: {} }, /progams .*"programs"/],
  [{ volume: -30 }, CARBON, /volume .*"gainDb"/],
])("%j in %j is an error that names the right key", async (settings, top, message) => {
  const path = library(settings, top);
  expect(await refusals(lowerInput(path, {}))).toEqual([expect.stringMatching(message)]);
  const warnings = { WARN_UNKNOWN_KEY: "warning" } as const;
  expect(severities(await lowerInput(path, { warnings }))).toEqual(["warning"]);
  expect(severities(await inspect(path))).toEqual(["warning"]);
});

test.each([
  [{ comment: "quiet" }, {}],
  [{ _todo: "replace" }, {}],
  [{}, { version: 3 }],
  [{}, { media: { hum: { path: "hum.wav", etag: "1" } } }],
  [{ authoredByNewerTools: true }, CARBON],
])("%j in %j only warns", async (settings, top) => {
  expect(severities(await lowerInput(library(settings, top), {}))).toEqual(["warning"]);
});
