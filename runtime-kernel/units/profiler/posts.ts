import { PlayingEvent } from "../../engine/index.ts";
import type { Journal } from "./journal.ts";
import { readTree, treeOf } from "./trees.ts";

/** Notes each post and its end, and the actions that chance leaves out. */
export function watchPosts(journal: Journal): void {
  const { engine } = journal;
  const noteEnd = (event: PlayingEvent): void =>
    void event.cleanUps.push(() => journal.note("ended", event, { reason: event.reason }));
  for (const event of engine.events) noteEnd(event);

  engine.observe({
    created(playback) {
      if (!(playback instanceof PlayingEvent)) return;
      journal.note("posted", playback);
      noteEnd(playback);
    },
    performing(event, { name }) {
      if (name !== event.record.name) journal.note("posted", event, { event: name });
    },
    acting(event, action) {
      const tree = treeOf(action);
      const reading = tree && readTree(tree, event);
      if (reading?.isEmpty) journal.note("empty", event, { cause: reading.cause });
    },
    skipped(event, { node, probability }) {
      journal.note("skipped", event, { node: node?.id, cause: { probability } });
    },
  });
}
