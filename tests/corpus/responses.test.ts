import { expect, test } from "vitest";
import { readTitle } from "../../compiler/read/index.ts";
import { viewOf } from "../../runtime-kernel/codecs/bytes.ts";
import { decibels, peak } from "../support/measure.ts";
import { banksOf, readBanks, sets } from "./bank-sets.ts";

const CONVOLUTION_REVERB = 0x7f0003;
/** Where a stored response gives its own peak, in dB. */
const PEAK_OFFSET = 24;

const withReverbs = sets.filter((set) =>
  readBanks(set).some(({ plugins }) =>
    [...plugins.values()].some(({ pluginType }) => pluginType === CONVOLUTION_REVERB),
  ),
);

test.each(withReverbs)(
  "%s: a reverb has a response just when a bank holds it, with Wwise's peak",
  async (set) => {
    const stored = readBanks(set).flatMap(({ media }) => media);
    const { title, diagnostics } = await readTitle([banksOf(set)]);
    expect(diagnostics.filter(({ message }) => message.includes("impulse"))).toEqual([]);
    for (const { pluginType, media, response } of title.plugins.values()) {
      if (pluginType !== CONVOLUTION_REVERB) continue;
      const bytes = stored.find(({ id }) => id === media[0])?.bytes;
      expect(!!response).toBe(!!bytes);
      if (!bytes) continue;
      const { channels } = await response!.decode();
      const highest = decibels(Math.max(...channels.map(peak)) ** 2);
      expect(highest).toBeCloseTo(viewOf(bytes).getFloat32(PEAK_OFFSET, true), 1);
    }
  },
);
