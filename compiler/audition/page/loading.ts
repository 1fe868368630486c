import { effect } from "@preact/signals";
import { detailsKey, type Catalogue, type EventDetails, type Status } from "../catalogue-types.ts";
import { Player } from "./player.ts";
import { catalogue, details, errors, selected, selection } from "./state.ts";

let context: AudioContext | undefined;
let player: Promise<Player | undefined> = Promise.resolve(undefined);
const shards = new Map<string, Promise<Record<string, EventDetails>>>();

async function fetchJson<Value>(path: string): Promise<Value> {
  const response = await fetch(path, { cache: "no-cache" });
  if (!response.ok) throw new Error(`Cannot load ${path}: HTTP ${response.status}`);
  return response.json();
}

function show(error: Error): undefined {
  errors.value = [error.message];
}

/** Acts on the engine once it has started. The list is shown sooner than that. */
export function withPlayer(act: (player: Player) => unknown): void {
  void player.then((current) => current && act(current));
}

function loadTitle(): void {
  player = player
    .then(async (previous) => {
      await previous?.dispose();
      const loaded = await fetchJson<Catalogue>("catalogue.json");
      shards.clear();
      catalogue.value = loaded;
      document.title = `${loaded.name} · Bankroll audition`;
      // One context serves every version of the title, so that it needs only one gesture.
      return Player.start(loaded, (context ??= new AudioContext()));
    })
    .catch(show);
}

function followServer(): void {
  const source = new EventSource("status");
  let version = catalogue.peek()!.version;
  source.onmessage = ({ data }): void => {
    const status: Status = JSON.parse(data);
    errors.value = status.errors;
    if (status.version !== version) loadTitle();
    version = status.version;
  };
  source.onerror = (): void => {
    errors.value = ["The audition server has stopped. Start it again to go on."];
  };
}

function followSelection(): void {
  const event = selected.value;
  if (!event) return;
  const files = catalogue.value!.details;
  const file = files[event.id % files.length];
  if (!shards.has(file)) shards.set(file, fetchJson(file));
  shards.get(file)!.then((shard) => {
    if (selected.peek() === event) details.value = shard[detailsKey(event)];
  }, show);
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
