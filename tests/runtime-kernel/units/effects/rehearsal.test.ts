import { afterEach, describe, expect, test, vi } from "vitest";
import { compiled } from "../../../support/compiled.ts";
import { command as convolution } from "../../../../runtime-kernel/units/effects/convolution-reverb.ts";
import { command as roomVerb } from "../../../../runtime-kernel/units/effects/room-verb.ts";
import { peak, whiteNoise } from "../../../support/measure.ts";
import { EFFECTS } from "../../../support/plugin-blocks.ts";

afterEach(() => void vi.unstubAllGlobals());

const sound = { samples: whiteNoise(480), effects: [EFFECTS.roomVerb.active] };
const { Events, start } = await compiled({ events: { sound } });
const hooksOf = ({ engine }) => engine.observers.afterBlock?.length ?? 0;

describe.each([WebAssembly, undefined])("loops %#", (allowed) => {
  test.each([3, 375])(
    "a reverb that is played %i blocks after its load sounds the same",
    async (blocks) => {
      vi.stubGlobal("WebAssembly", allowed);
      const [loaded, cold] = [start(), start()];
      await Promise.all([loaded.load(Events.sound), cold.step(0)]);
      expect(hooksOf(loaded)).toBe(hooksOf(cold) + 1);
      const played = [];
      for (const audio of [loaded, cold]) {
        expect(peak((await audio.step(blocks / 375))[0])).toBe(0);
        audio.post(Events.sound);
        played.push(await audio.step(0.4));
      }
      expect(peak(played[0][0].subarray(4800))).toBeGreaterThan(1e-3);
      expect(played[0]).toEqual(played[1]);
    },
  );

  test("both reverbs rehearse once, within a second, with no fault", async () => {
    vi.stubGlobal("WebAssembly", allowed);
    const onDiagnostic = vi.fn();
    const audio = start({ onDiagnostic });
    await audio.step(0);
    const atFirst = hooksOf(audio);
    for (const command of [convolution, roomVerb]) command(audio.engine);
    expect(hooksOf(audio)).toBe(atFirst + 1);
    await audio.step(1);
    convolution(audio.engine);
    expect(hooksOf(audio)).toBe(atFirst);
    expect(onDiagnostic).not.toHaveBeenCalled();
  });
});
