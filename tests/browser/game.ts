import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll } from "vitest";
import { saveFiles, writeTitle } from "../support/bank-writer/index.ts";
import { bundlers, gameFolder, succeed, writeEntry } from "../support/package.ts";
import { serve, type Site } from "../support/serve.ts";

const ENTRY = `
  import { createAudio } from "bankroll";
  export * from "bankroll";
  export * from "./title/index.js";

  export const diagnostics = [];
  export const start = (options) =>
    createAudio({ mediaUrl: "/title/media", onDiagnostic: (one) => diagnostics.push(one), ...options });

  /** The left channel of an offline render. */
  export async function render(event, frames, options, rate = 48000) {
    const context = new OfflineAudioContext(2, frames, rate);
    const audio = await start({ context, ...options });
    audio.post(event);
    await audio.flush();
    return (await context.startRendering()).getChannelData(0);
  }

  /** Collects every left sample that the engine makes from now on. */
  export async function record({ context, node }) {
    await context.audioWorklet.addModule("/recorder.js");
    // WebKitGTK can crash as a context closes if a node that feeds its destination is still sounding.
    const recorder = new AudioWorkletNode(context, "recorder", { numberOfOutputs: 0 });
    const samples = [];
    recorder.port.onmessage = ({ data }) => samples.push(...data);
    node.connect(recorder);
    return samples;
  }

  /** The runs of equal samples, as [level to three places, frames]. */
  export function runs(samples) {
    const found = [];
    for (const sample of samples) {
      const level = Math.round(sample * 1000) / 1000;
      if (found.at(-1)?.[0] === level) found.at(-1)[1]++;
      else found.push([level, 1]);
    }
    return found;
  }`;

const RECORDER = `registerProcessor("recorder", class extends AudioWorkletProcessor {
  samples = [];
  process([[left = new Float32Array(128)]]) {
    if (this.samples.push(...left) >= 4096) this.port.postMessage(this.samples.splice(0));
    return true;
  }
});`;

/** A stereo sound that holds one level. */
export function level(value: number, seconds: number) {
  const samples = new Float32Array(seconds * 48_000).fill(value);
  return { samples: [samples, samples] };
}

/** A game's folder and its servers. Call it while tests are being collected. */
export function useGame() {
  const folder = gameFolder();
  const sites: Site[] = [];
  afterAll(() => sites.forEach((site) => site.close()));
  return {
    folder,
    /**
     * Compiles a title with the built command line, and bundles all of it as `/game.js`.
     * Most tests compare exact samples, so only those that ask get the default codec.
     */
    async build(
      spec,
      {
        flags = [] as string[],
        conditions = [] as string[],
        edit = (_files) => {},
        lossless = true,
      } = {},
    ) {
      const files = writeTitle(spec);
      edit(files);
      saveFiles(files, join(folder, "banks"));
      const codec = lossless ? ["--codec", "lossless"] : [];
      succeed("compile", join(folder, "banks"), "--out", join(folder, "title"), ...codec, ...flags);
      const entry = writeEntry(folder, "entry", ENTRY);
      writeFileSync(join(folder, "game.js"), await bundlers.esbuild(entry, { conditions }));
      writeFileSync(join(folder, "recorder.js"), RECORDER);
    },
    async serve(headers = {}) {
      sites.push(await serve(folder, headers));
      return sites.at(-1)!;
    },
  };
}

/** Starts a page script. */
export const IMPORT = `
  const game = await import("/game.js");
  const { Events, States, diagnostics } = game;
  const sourceOf = (event) => event.actions[0].node.source;`;

/** Takes Ogg decoding out of a page, as on an iPhone before iOS 18.4. */
export const BREAK_OGG = `
  const { decodeAudioData } = BaseAudioContext.prototype;
  BaseAudioContext.prototype.decodeAudioData = function (bytes) {
    return new TextDecoder().decode(bytes.slice(0, 4)) === "OggS"
      ? Promise.reject(new DOMException("Decoding failed", "EncodingError"))
      : decodeAudioData.call(this, bytes);
  };`;
