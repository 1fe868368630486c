import unit from "#unit/containers/speak";
import type { Dialogue } from "../../link/containers/dialogue.ts";
import { check, checkOptions, PLAIN_OBJECT, SECONDS, type Rule } from "../checks.ts";
import { ofSameEngine, PLAYING, POSTER } from "../handle-rules.ts";
import type { Audio, Emitter, Playing } from "../handles.ts";
import { EVENT } from "../record-rules.ts";
import { latest } from "../latest.ts";

export interface SpeakOptions {
  /** It waits for this to finish. If that is stopped while it waits, it is stopped too. */
  after?: Playing;
  /** Seconds of silence before it, once its turn has come. */
  delay?: number;
}

const DIALOGUE: Rule = {
  expects: "one of the generated Dialogues",
  isType: (value) => EVENT.isType(value) && "arguments" in (value as object),
};

/** Plays the line that a dialogue event has for some values. A group left out has its present one. */
export function speak<Values>(
  speaker: Audio | Emitter,
  dialogue: Dialogue<Values>,
  values: Partial<NoInfer<Values>> = {},
  options: SpeakOptions = {},
): Playing {
  check("speak", "speaker", speaker, POSTER);
  check("speak", "dialogue", dialogue, DIALOGUE);
  check("speak", "values", values, PLAIN_OBJECT);
  checkOptions("speak", options, { after: ofSameEngine(speaker, PLAYING), delay: SECONDS });
  const { after, delay = 0 } = options;
  const ids: (number | null)[] = dialogue.arguments.map(() => null);
  for (const [group, value] of Object.entries(values)) {
    if (value === undefined) continue;
    const index = dialogue.arguments.findIndex(([name]) => name === group);
    const found = dialogue.arguments[index]?.[1].find(([name]) => name === value);
    if (!found) {
      const given = typeof value === "string" ? value : typeof value;
      throw new TypeError(
        `speak(): among values, ${dialogue.name} has no argument ${group} = ${given}.`,
      );
    }
    ids[index] = found[1];
  }

  const { session } = speaker;
  const time = latest(session.time, after?.time);
  const playing = speaker.start(dialogue, [unit, ids, after?.id ?? 0, delay], { time });
  // The engine never sees a timed post that is cancelled, so cannot pass its stop down the queue.
  if (after?.time !== undefined && session.endings.has(after.id)) {
    void after.ended.then((reason) => {
      if (reason === "stopped") session.timing!.cancelTimed({ playing: playing.id });
    });
  }
  return playing;
}
