import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { encodeFloatWav } from "bankroll/node";
import { EFFECTS } from "../support/plugin-blocks.ts";
import { allocationOf } from "./allocation.ts";
import { levelOf, RATE, samplesOf } from "./crowd.ts";
import { renderBlocks } from "./engine.ts";
import { figure, interleaved, type Figure, type Settings } from "./figures.ts";
import { busyMilliseconds, headlessTitle } from "./game.ts";
import { impulseResponse } from "./reverb-input.ts";

/** With one voice, a small function is called for this long before V8 optimises it. */
const WARM_UP_SECONDS = 60;

function writeImpulse(folder: string) {
  const file = join(folder, "impulse.wav");
  writeFileSync(file, encodeFloatWav({ sampleRate: RATE, channels: impulseResponse(2) }));
  return file;
}

/** What each effect adds to one stereo voice. */
export async function effects({ folder, rounds }: Settings) {
  const names = Object.keys(EFFECTS);
  const busEffects = names.filter((name) => name !== "timeStretch");
  const sound = { samples: [samplesOf(0), samplesOf(1)], file: "sound.wav", loops: 0 };
  const spec = {
    effects: Object.fromEntries(names.map((name) => [name, EFFECTS[name].active])),
    buses: busEffects.map((name) => ({ name, effects: [name] })),
    events: {
      dry: sound,
      ...Object.fromEntries(
        busEffects.map((name) => [`${name}OnBus`, { ...sound, outputBus: name }]),
      ),
      ...Object.fromEntries(names.map((name) => [name, { ...sound, effects: [name] }])),
    },
  };
  const impulse = `convolutionReverb=${writeImpulse(folder)}`;
  const title = await headlessTitle(folder, spec, "--impulse", impulse);

  async function playing(name: string) {
    const audio = title.start();
    audio.post(title.Events[name]);
    await audio.flush();
    if (!(levelOf(await audio.step(WARM_UP_SECONDS)) > -90)) throw new Error(`${name} is silent.`);
    return audio;
  }
  const dry = await playing("dry");
  const figures: Figure[] = [];
  for (const name of names) {
    const wet = await playing(name);
    const times = await interleaved(rounds, {
      wet: () => busyMilliseconds(() => renderBlocks(wet)),
      dry: () => busyMilliseconds(() => renderBlocks(dry)),
    });
    const added = times.wet.map((time, round) => time - times.dry[round]);
    figures.push(
      figure(name, "ms/s", added),
      figure(`${name}: allocated`, "bytes/block", allocationOf(wet)),
    );
    if (!busEffects.includes(name)) continue;
    const onBus = allocationOf(await playing(`${name}OnBus`));
    figures.push(figure(`${name}: allocated on a bus`, "bytes/block", onBus));
  }
  return figures;
}
