import { signal } from "@preact/signals";
import type { JSX } from "preact";
import type { LogEntry } from "../../../runtime-kernel/host/index.ts";
import { EventName } from "./event-name.tsx";
import { log } from "./state.ts";

const SILENCES = [
  "skipped",
  "empty",
  "unanswered",
  "refused",
  "evicted",
  "virtual",
  "inaudible",
  "failed",
  "warning",
];

const onlySilences = signal(false);

function Line({ entry }: { entry: LogEntry }): JSX.Element {
  return (
    <li class={SILENCES.includes(entry.type) ? "silence" : entry.type}>
      <time>{entry.time.toFixed(2)}</time>
      <EventName name={entry.event} />
      <span>{entry.message}</span>
    </li>
  );
}

export function Log(): JSX.Element {
  const entries = log.value.filter(({ type }) => !onlySilences.value || SILENCES.includes(type));
  return (
    <section class="pane log" aria-label="Log">
      <div class="title">
        <h2>
          Log <small>newest first</small>
        </h2>
        <label>
          <input
            type="checkbox"
            checked={onlySilences}
            onChange={({ currentTarget }) => (onlySilences.value = currentTarget.checked)}
          />
          Only what was not heard
        </label>
        <button onClick={() => (log.value = [])}>Clear</button>
      </div>
      <ol tabIndex={0}>
        {entries.map((entry) => (
          <Line key={entry.key} entry={entry} />
        ))}
        {!entries.length && (
          <li class="empty">
            Each post, choice, refusal and eviction appears here, with its cause.
          </li>
        )}
      </ol>
    </section>
  );
}
