import type { Bank, Event, Linked } from "../../link/records.ts";
import { check, checkList } from "../checks.ts";
import { AUDIO } from "../handle-rules.ts";
import type { Audio } from "../handles.ts";
import { LOADABLE } from "../record-rules.ts";
import { perSession } from "./per-session.ts";
import { unload } from "./unload.ts";

/** Keeps the media of events or banks in memory. */
export interface Hold {
  /** Settles as `load` does. After a failure, what has come is still held. */
  readonly loaded: Promise<void>;
  /** Frees what no other hold and no `load` keeps. A second call does nothing. */
  release(): Promise<void>;
}

interface Held {
  /** It is loaded in the item's place, so that `load` and `unload` of the item leave it alone. */
  readonly standIn: Bank;
  holds: number;
}

const createHeld = (): Map<Linked, Held> => new Map();

function heldOf({ session }: Audio, item: Linked): Held {
  const held = perSession(session, createHeld);
  if (!held.has(item)) {
    const reference = { kind: "hold", item };
    held.set(item, { standIn: { kind: "bank", events: [reference] }, holds: 0 });
  }
  return held.get(item)!;
}

/** Loads events or banks, and keeps them until this hold and every other on them is released. */
export function hold(audio: Audio, ...items: (Event | Bank)[]): Hold {
  check("hold", "audio", audio, AUDIO);
  checkList("hold", "items", items, LOADABLE);
  const own = items.map((item) => heldOf(audio, item));
  for (const held of own) held.holds++;
  const loaded = audio.load(...own.map(({ standIn }) => standIn));
  // A failure has been reported, and a game need not wait for the load.
  loaded.catch(() => {});

  async function letGo(): Promise<void> {
    // The next zone's hold may be the very next call, and must not have to fetch what they share.
    await Promise.resolve();
    const unheld = own.filter((held) => !--held.holds);
    if (unheld.length) await unload(audio, ...unheld.map(({ standIn }) => standIn));
  }
  let released: Promise<void> | undefined;
  return { loaded, release: () => (released ??= letGo()) };
}
