import unit from "#unit/containers/speak";
import type { Dialogue } from "../../link/containers/dialogue.ts";
import type { Audio, Emitter, Playing } from "../handles.ts";
import { latest } from "../session.ts";

export interface SpeakOptions {
  /** It waits for this to finish. If that is stopped while it waits, it is stopped too. */
  after?: Playing;
  /** Seconds of silence before it, once its turn has come. */
  delay?: number;
}

/** Plays the line that a dialogue event has for some values. A group left out has its present one. */
export function speak<Values>(
  speaker: Audio | Emitter,
  dialogue: Dialogue<Values>,
  values: Partial<NoInfer<Values>> = {},
  { after, delay = 0 }: SpeakOptions = {},
): Playing {
  if (!dialogue?.arguments) throw new TypeError("speak() takes one of the generated Dialogues.");
  const ids: (number | null)[] = dialogue.arguments.map(() => null);
  for (const [group, value] of Object.entries(values)) {
    if (value === undefined) continue;
    const index = dialogue.arguments.findIndex(([name]) => name === group);
    const found = dialogue.arguments[index]?.[1].find(([name]) => name === value);
    if (!found) throw new TypeError(`${dialogue.name} has no argument ${group} = ${value}.`);
    ids[index] = found[1];
  }

  const { session } = speaker;
  const time = latest(session.time, after?.time);
  const playing = speaker.start(dialogue, [unit, ids, after?.id ?? 0, delay], { time });
  // The engine never sees a timed post that is cancelled, so cannot pass its stop down the queue.
  if (after?.time !== undefined && session.endings.has(after.id)) {
    void after.ended.then((reason) => {
      if (reason === "stopped") session.cancelTimed({ playing: playing.id });
    });
  }
  return playing;
}
