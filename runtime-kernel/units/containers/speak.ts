import type { Live, PlayingEvent } from "../../engine/index.ts";
import type { Dialogue } from "../../link/containers/dialogue.ts";
import { cueOf, playCue } from "./cue.ts";
import { happens } from "./decision-tree.ts";
import { lineOf } from "./dialogue.ts";
import { onDryEnd } from "./dry-end.ts";
import { framesLeft } from "./frames-left.ts";

/** A line's words end before its effects' tails do. */
interface Words {
  spoken: boolean;
  readonly followers: (() => void)[];
}

const createWords = (): WeakMap<PlayingEvent, Words> => new WeakMap();

function announceEnd(line: PlayingEvent): void {
  const words: Words = { spoken: false, followers: [] };
  line.engine.use(createWords).set(line, words);
  line.observe({
    attached: (voice) =>
      onDryEnd(voice, (made) =>
        voice.after(made, () => {
          if (line.stopping || framesLeft(line) > 0) return;
          words.spoken = true;
          for (const follower of words.followers) follower();
        }),
      ),
  });
}

/** Holds a line open until its turn. If the one before it is stopped, so is this one. */
function waitFor(previous: PlayingEvent, line: PlayingEvent, start: () => void): void {
  const { engine } = line;
  let waiting = true;
  line.setPlayer({ holdsOpen: () => waiting && !line.stopping });

  function takeTurn(): void {
    if (!waiting) return;
    waiting = false;
    if (previous.reason === "stopped") line.stop();
    else if (!line.ended) line.run(start);
  }
  // Through the scheduler, so that a long queue of empty lines does not deepen the stack.
  const soon = (): void => void engine.scheduler.add(engine.now, takeTurn);
  engine.use(createWords).get(previous)?.followers.push(soon);
  previous.cleanUps.push(soon);
}

/** The line is chosen at once, so that its media loads while it waits. */
export function perform(
  line: PlayingEvent,
  values: (number | null)[],
  after: number,
  delay: number,
): void {
  const { engine } = line;
  const [tree] = (line.record as Live<Dialogue>).actions;
  const node = happens(engine, tree.probability) ? lineOf(tree, line, values) : undefined;
  const cue = node && cueOf(node, line);
  announceEnd(line);

  function start(): void {
    if (!cue) return;
    const frames = engine.frames(delay);
    // Marked as a delayed Play, so that Stop and Pause can match it.
    if (frames) line.after(frames, () => playCue(line, cue)).action = { node };
    else playCue(line, cue);
  }

  const previous = engine.playingEvent(after);
  if (previous && !engine.use(createWords).get(previous)?.spoken) waitFor(previous, line, start);
  else start();
}
