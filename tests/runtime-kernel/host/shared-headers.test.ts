import { expect, test } from "vitest";
import { decodeMedia } from "../../../runtime-kernel/codecs/decode.ts";
import { webLoader } from "../../../runtime-kernel/host/web-loader.ts";
import { inputOf, staged } from "../../support/compiled.ts";
import { titleOfWems } from "../../support/swapped-media.ts";
import { largestError } from "../../support/wem-samples.ts";
import { vorbisWem } from "../../support/wem-vorbis.ts";

const sounds = {
  short: vorbisWem(3000, { channels: 2 }),
  other: vorbisWem(5000, { channels: 2 }),
  long: vorbisWem(11_000, { channels: 2, sampleRate: 1000 }),
};
const wems = Object.fromEntries(Object.entries(sounds).map(([name, { wem }]) => [name, wem]));
const title = await staged(inputOf(titleOfWems(wems)));
const { mediaFiles } = title.program;
const [short, other, long] = Object.keys(sounds).map(
  (name) => title.Events[name].actions[0].node.source,
);

function browser(answer = (file) => new Response(mediaFiles.get(file))) {
  const requests = [];
  const fetch = async (url) => (requests.push(url), answer(url));
  return { requests, ...webLoader(undefined, { fetch }, new AbortController().signal) };
}

test("sounds and the chunks of streams have one copy of their Vorbis setup between them", () => {
  const setups = [...mediaFiles].filter(([, bytes]) => Buffer.from(bytes).includes("\x05vorbis"));
  expect(setups.map(([file]) => file)).toEqual([short.header]);
  expect(long.chunks.length).toBeGreaterThan(3);
  expect(long.chunks.every(({ header }) => header === short.header)).toBe(true);
  expect(title.reportOf("other").media.flat().sort()).toEqual([other.file, other.header].sort());
});

test("Node plays a sound from its two files", async () => {
  const audio = title.start();
  audio.post(title.Events.other);
  const heard = (await audio.step(0.2)).map((samples) => samples.subarray(0, 5000));
  expect(largestError(heard, sounds.other.samples)).toBeLessThan(1e-5);
});

test("a browser asks for the header beside the first file, and only once", async () => {
  const { requests, download } = browser();
  const first = download(short);
  expect(requests).toEqual([short.header, short.file]);
  const { channels } = await decodeMedia(new Uint8Array(await first));
  const heard = channels.map((samples) => samples.subarray(short.skip));
  expect(largestError(heard, sounds.short.samples)).toBeLessThan(1e-5);
  await download(other);
  expect(requests.slice(2)).toEqual([other.file]);
});

test("a page in the header's place is named, and not kept", async () => {
  let broken = true;
  const { download } = browser(
    (file) => new Response(broken && file === short.header ? "<html>" : mediaFiles.get(file)),
  );
  await expect(download(short)).rejects.toThrow(`${short.header}: a page came in its place`);
  broken = false;
  expect((await decodeMedia(new Uint8Array(await download(other)))).channels).toHaveLength(2);
});
