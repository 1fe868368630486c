import type { Live, SoundRecord, Voice } from "../../engine/index.ts";
import type { InsertsSettings } from "../../link/mixing/inserts.ts";

type Inserts = Live<InsertsSettings>;

/** The records of a sound's insert effects. */
export function effectsOf({ features = [] }: SoundRecord): Inserts["chain"] {
  return features.flatMap((feature) => (feature as Partial<Inserts>).chain ?? []);
}

/**
 * Calls back from within the read in which a voice's source ends, ahead of any effects and their
 * tails, with the frames that the read made. An effect that changes the length hides that moment.
 */
export function onDryEnd(voice: Voice, callback: (made: number) => void): void {
  if (effectsOf(voice.node).some(({ unit }) => unit && "createLengthEffect" in unit)) return;
  let ended = false;
  voice.addSourceStage("dryEnd", {
    read(input, buffers, frames, speed): number {
      const made = input.read(buffers, frames, speed);
      if (made < frames && !ended) {
        ended = true;
        callback(made);
      }
      return made;
    },
  });
}
