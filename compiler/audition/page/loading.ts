import { effect } from "@preact/signals";
import { detailsKey, type Catalogue, type EventDetails, type Status } from "../catalogue-types.ts";
import { showFault, showNews, withdraw } from "./notices.tsx";
import { Player } from "./player.ts";
import { clearScene } from "./scene.ts";
import { catalogue, clearControls, details, selected, selection, snapshot } from "./state.ts";

let context: AudioContext | undefined;
let player: Promise<Player | undefined> = Promise.resolve(undefined);
const shards = new Map<string, Promise<Record<string, EventDetails>>>();

async function fetchJson<Value>(path: string): Promise<Value> {
  const response = await fetch(path, { cache: "no-cache" });
  if (!response.ok) throw new Error(`Cannot load ${path}: HTTP ${response.status}`);
  return response.json();
}

/** Acts on the engine once it has started. The list is shown sooner than that. */
export function withPlayer(act: (player: Player) => unknown): void {
  void player.then((current) => current && act(current));
}

/** Starts a new engine. `between` runs once the old one has gone, and `news` is told at the end. */
function loadTitle({ between, news }: { between?: () => void; news?: string } = {}): void {
  player = player
    .then(async (previous) => {
      await previous?.dispose();
      snapshot.value = undefined;
      between?.();
      const loaded = await fetchJson<Catalogue>("catalogue.json");
      shards.clear();
      catalogue.value = loaded;
      document.title = `${loaded.name} · Bankroll audition`;
      // One context serves every version of the title, so that it needs only one gesture.
      const started = await Player.start(loaded, (context ??= new AudioContext()));
      withdraw("title");
      if (news) showNews("reload", news);
      return started;
    })
    .catch(({ message }: Error) => void showFault("title", message));
}

/** Undoes all that the page has set, and all that events have: volumes, mutes and pauses too. */
export function resetAll(): void {
  function between(): void {
    clearControls();
    clearScene();
  }
  loadTitle({ between, news: "Everything is as it was at the start." });
}

function followServer(): void {
  const source = new EventSource("status");
  let version = catalogue.peek()!.version;
  source.onmessage = ({ data }): void => {
    const status: Status = JSON.parse(data);
    showFault("server", ...status.errors);
    if (status.errors.length) withdraw("reload");
    if (status.version !== version) {
      const time = new Date().toLocaleTimeString();
      loadTitle({ news: `The banks changed at ${time}, and have been loaded again.` });
    }
    version = status.version;
  };
  source.onerror = (): void => {
    showFault("server", "The audition server has stopped. Start it again to go on.");
  };
}

function followSelection(): void {
  const event = selected.value;
  if (!event) return void (details.value = undefined);
  const files = catalogue.value!.details;
  const file = files[event.id % files.length];
  if (!shards.has(file)) shards.set(file, fetchJson(file));
  function show(shard?: Record<string, EventDetails>): void {
    if (selected.peek() === event) details.value = shard?.[detailsKey(event!)];
    if (shard) withdraw("details");
  }
  shards.get(file)!.then(show, ({ message }: Error) => {
    shards.delete(file);
    show();
    showFault("details", message);
  });
}

function followLink(): void {
  selection.value = new URLSearchParams(location.hash.slice(1)).get("event");
}

export function startLoading(): void {
  followLink();
  addEventListener("hashchange", followLink);
  loadTitle();
  void player.then(() => catalogue.peek()?.live && followServer());
  effect(followSelection);
  effect(() => {
    const event = selection.value;
    // Safari refuses more than a hundred of these in a few seconds, as a held arrow key would make.
    const timer = setTimeout(() => {
      if (event) history.replaceState(null, "", `#${new URLSearchParams({ event })}`);
    }, 300);
    return () => clearTimeout(timer);
  });
}
