import { expect, test, vi } from "vitest";
import { compiled } from "../../support/compiled.ts";
import { level, settled } from "../../support/positioned.ts";

test("positions and parameters, set in turn, travel as one array and keep their order", async () => {
  const rtpcs = ["near", "far"].map((parameter) => ({
    parameter,
    property: "volume" as const,
    scaling: "none" as const,
    points: [[0, 0] as [number, number], [100, -100] as [number, number]],
  }));
  const { Events, Parameters, start } = await compiled({
    events: { go: { ...level(1, 1), rtpcs } },
  });
  const audio = start();
  const emitters = [audio.emitter(), audio.emitter()];
  for (const emitter of emitters) emitter.post(Events.go);
  await audio.flush();

  const post = vi.spyOn(audio.session.transport, "post");
  audio.setParameter(Parameters.far, 20);
  for (const [index, emitter] of emitters.entries()) {
    emitter.setParameter(Parameters.near, 90);
    emitter.setPosition(index, 0, 0);
    emitter.setParameter(Parameters.near, 20 * index);
  }
  expect(await settled(audio)).toEqual([0.11, 0.11].map((gain) => expect.closeTo(gain, 5)));
  const payloads = post.mock.calls.flatMap(([message]) => message.flatMap(([, some = []]) => some));
  expect(payloads).toHaveLength(1);
});
