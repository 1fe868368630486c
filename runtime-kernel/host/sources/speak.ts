import unit from "#unit/containers/speak";
import type { Dialogue } from "../../link/containers/dialogue.ts";
import { Playing, type Audio, type Emitter } from "../handles.ts";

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
  const playing = new Playing(session);
  const previous = after?.session === session ? after.id : 0;
  const seconds = Number.isFinite(delay) ? delay : 0;
  if (speaker.disposed) session.receive(["ended", playing.id, "refused"]);
  else session.send([unit, dialogue, playing.id, speaker.id, ids, previous, seconds]);
  return playing;
}
