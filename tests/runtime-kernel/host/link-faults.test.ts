import { defineEffect, speak } from "bankroll";
import { expect, test, vi } from "vitest";
import { bus, sound } from "../../../runtime-kernel/link/core.ts";
import { inserts } from "../../../runtime-kernel/link/mixing/inserts.ts";
import { master, nextId, playing, rig, steady } from "../../support/rig.ts";

const halve = {
  name: "half",
  read: () => ({ gain: 0.5 }),
  create: (_, { gain }) => ({
    update() {},
    tail: () => 0,
    process(channels, frames) {
      for (const samples of channels) for (let at = 0; at < frames; at++) samples[at] *= gain;
    },
  }),
};

/** Two events on one bus at -40 dB, of which the first has an effect. */
function sharing(definition) {
  const effect = defineEffect(definition);
  const quiet = bus({ id: nextId(), parent: master, busVolume: -40 });
  const features = [inserts({ chain: () => [effect({ block: [] })] })];
  return [{ features }, {}].map((own) => playing(steady(1, 4800, { bus: quiet, ...own })));
}

async function levelOf(audio, event) {
  audio.post(event);
  return (await audio.finish(1))[0][2400];
}

test("a throw while linking fails that post alone, is reported, and can be tried again", async () => {
  const read = vi.fn(halve.read).mockImplementationOnce(() => {
    throw new Error("short block");
  });
  const [withEffect, plain] = sharing({ ...halve, read });
  const audio = rig();
  expect(await audio.post(withEffect).ended).toBe("failed");
  expect(audio.diagnostics).toEqual([
    { code: "ERR_LINK_FAULT", event: "test", message: expect.stringMatching(/half.*short block/) },
  ]);
  expect(await levelOf(audio, plain)).toBeCloseTo(0.01, 6);
  expect(await levelOf(audio, withEffect)).toBeCloseTo(0.005, 6);
});

test("`load` rejects, and a handler that throws breaks nothing", async () => {
  const logged = vi.spyOn(console, "error").mockImplementation(() => {});
  const [withEffect, plain] = sharing({ ...halve, read: () => ({ gain: NaN }) });
  const audio = rig({ onDiagnostic: () => JSON.parse("{") });
  await expect(audio.load(plain, withEffect)).rejects.toMatchObject({
    code: "ERR_LINK_FAULT",
    message: expect.stringContaining("gain"),
  });
  expect(await levelOf(audio, plain)).toBeCloseTo(0.01, 6);
  expect(logged).toHaveBeenCalledOnce();
  logged.mockRestore();
});

test.each([
  ["is not a script", "not ( a script", "ERR_WORKLET_LOAD"],
  ["registers nothing", ";", "ERR_RUNTIME_FAULT"],
])("a unit that %s leaves the records around it whole", async (_, text, code) => {
  const unit = { kind: "unit", name: "source.broken", text } as const;
  const quiet = bus({ id: nextId(), parent: master, busVolume: -40 });
  const broken = bus({ id: nextId(), parent: quiet, features: [{ kind: "feature", unit }] });
  const audio = rig();
  const failing = [0, 1].map(() => audio.post(playing(steady(1, 4800, { bus: broken }))));
  // Its own units are among those that load with the broken one.
  const [withEffect] = sharing(halve);
  audio.post(withEffect);
  expect(await levelOf(audio, playing(steady(1, 4800, { bus: quiet })))).toBeCloseTo(0.015, 6);
  expect(await Promise.all(failing.map(({ ended }) => ended))).toEqual(["failed", "failed"]);
  expect(audio.diagnostics[0].code).toBe(code);
});

test("a post that a free function makes ends, whatever throws in the engine", async () => {
  const audio = rig();
  const dialogue = { ...playing(sound({} as never)), actions: [], arguments: [] };
  expect(await speak(audio, dialogue as never).ended).toBe("failed");
  expect(audio.diagnostics).toMatchObject([{ code: "ERR_RUNTIME_FAULT" }]);
});

test("two plug-ins of one name, one written as a method, each keep their own code", async () => {
  const asMethod = {
    ...halve,
    read: () => ({ gains: new Float32Array([2]), floor: -Infinity }),
    create(_, { gains, floor }) {
      const gain = floor < -1e300 && gains.length ? gains[0] : 0;
      const scale = (samples) => samples.forEach((sample, at) => (samples[at] = sample * gain));
      return { update() {}, tail: () => 0, process: (channels) => channels.forEach(scale) };
    },
  };
  const [[first], [second]] = [sharing(halve), sharing(asMethod)];
  const audio = rig();
  await audio.load(first, second);
  expect(await levelOf(audio, first)).toBeCloseTo(0.005, 6);
  expect(await levelOf(audio, second)).toBeCloseTo(0.02, 6);
  expect(audio.diagnostics).toEqual([]);
});
