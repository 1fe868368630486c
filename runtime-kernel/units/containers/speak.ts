import type { Live, PlayingEvent } from "../../engine/index.ts";
import type { Dialogue } from "../../link/containers/dialogue.ts";
import { cueOf, playCue } from "./cue.ts";
import { happens } from "./decision-tree.ts";
import { lineOf } from "./dialogue.ts";
import { onDryEnd } from "./dry-end.ts";
import { eachVoice } from "./each-voice.ts";
import { framesLeft } from "./frames-left.ts";

interface Line extends PlayingEvent {
  /** Called when its words end, which is before its effects' tails do. */
  followers?: (() => void)[];
  spoken?: boolean;
}

function announceEnd(line: Line): void {
  const followers: (() => void)[] = (line.followers = []);
  eachVoice(line, (voice) =>
    onDryEnd(voice, (made) =>
      voice.after(made, () => {
        if (line.stopping || framesLeft(line) > 0) return;
        line.spoken = true;
        for (const follower of followers) follower();
      }),
    ),
  );
}

/** Holds a line open until its turn. If the one before it is stopped, so is this one. */
function waitFor(previous: Line, line: Line, start: () => void): void {
  const { engine } = line;
  const settle = line.settle.bind(line);
  let waiting = true;
  line.settle = (): void => {
    if (!waiting || line.stopping) settle();
  };

  function takeTurn(): void {
    if (!waiting) return;
    waiting = false;
    if (previous.reason === "stopped") line.stop();
    else if (!line.ended) line.run(start);
  }
  // Through the clock, so that a long queue of empty lines does not deepen the stack.
  const soon = (): void => void engine.clock.add(engine.now, takeTurn);
  previous.followers?.push(soon);
  previous.cleanUps.push(soon);
}

/** The line is chosen at once, so that its media loads while it waits. */
export function perform(line: Line, values: (number | null)[], after: number, delay: number): void {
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

  const previous: Line | undefined = engine.events.get(after);
  if (previous && !previous.spoken) waitFor(previous, line, start);
  else start();
}
