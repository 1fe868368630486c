import { expect, test } from "vitest";
import { held, supplied, wavOf } from "../../../support/mixing.ts";
import { EFFECTS } from "../../../support/plugin-blocks.ts";
import { rig } from "../../../support/rig.ts";

test("an aux bus that lacks its impulse response does not double the sounds sent to it", async () => {
  const title = await supplied(
    {
      effects: { hall: EFFECTS.convolutionReverb.active },
      buses: [{ name: "room", kind: "auxBus", effects: ["hall"] }],
      events: { hum: { ...held(0.25, 0.1), loops: 0, userSends: ["room"] } },
    },
    { impulses: { hall: wavOf(0.5) } },
  );
  const { program, Events } = title;
  const [response] = [...program.mediaFiles].toSorted(([, a], [, b]) => a.length - b.length)[0];
  let down = true;
  const audio = rig({
    media: (file) =>
      down && file === response ? Promise.reject("404") : program.mediaFiles.get(file)!,
  });
  audio.post(Events.hum);
  expect((await audio.step(0.2))[0].at(-1)).toBeCloseTo(0.25, 4);
  down = false;
  expect((await audio.step(4))[0].at(-1)).toBeCloseTo(0.25 + 0.125, 3);
});
