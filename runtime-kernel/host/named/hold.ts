import type { Import } from "../../link/lookup/finders.ts";
import { check, checkList } from "../checks.ts";
import { AUDIO } from "../handle-rules.ts";
import type { Audio } from "../handles.ts";
import { hold, type Hold } from "../loading/hold.ts";
import type { EventTable } from "./event-table.ts";
import { LOADABLE_OR_NAME, withLoadables } from "./loadables.ts";
import { UnknownName, type Table } from "./tables.ts";

export function namedHold<Named>(events: EventTable, banks: Table<Import>): Named {
  return ((audio: Audio, ...items: unknown[]): Hold => {
    check("hold", "audio", audio, AUDIO);
    checkList("hold", "items", items, LOADABLE_OR_NAME);
    const { session } = audio;
    let taken: Hold | undefined;
    let isReleased = false;
    // One that is released while its bank's code is on the way fetches no media.
    const loaded = withLoadables(session, [events, banks], items, async (found) => {
      if (!isReleased) await (taken = hold(audio, ...found)).loaded;
    });
    // The game need not wait for the load, so must hear of a wrong name in another way.
    loaded.catch(
      (error) => error instanceof UnknownName && session.warnOnce(error.code, error.message),
    );
    return {
      loaded,
      async release(): Promise<void> {
        isReleased = true;
        await taken?.release();
      },
    };
  }) as Named;
}
