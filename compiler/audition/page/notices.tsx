import { computed, signal } from "@preact/signals";
import type { JSX } from "preact";
import { catalogue, muted, put, selected, selection, soloed } from "./state.ts";

/** By topic, so that each goes when its own cause has, and none takes the place of another. */
const notices = signal<Record<string, { lines: string[]; isFault: boolean }>>({});

/** Says why the page is not showing or playing what is on disk. */
export function showFault(topic: string, ...lines: string[]): void {
  put(notices, topic, lines.length ? { lines, isFault: true } : undefined);
}

export function showNews(topic: string, line: string): void {
  put(notices, topic, { lines: [line], isFault: false });
}

export function withdraw(topic: string): void {
  if (topic in notices.peek()) put(notices, topic, undefined);
}

/** Such as "Soloed: music. Muted: sfx." The buses' own rows can be out of sight. */
const monitoring = computed(() =>
  Object.entries({ Soloed: soloed.value, Muted: muted.value })
    .flatMap(([verb, ids]) => {
      const buses = catalogue.value?.buses.filter(({ id }) => ids.includes(id)) ?? [];
      return buses.length ? `${verb}: ${buses.map(({ name }) => name).join(", ")}.` : [];
    })
    .join(" "),
);

function hearAll(): void {
  muted.value = [];
  soloed.value = [];
}

export function Notices(): JSX.Element {
  const isLost = catalogue.value && selection.value && !selected.value;
  return (
    <div class="notices">
      {Object.entries(notices.value).map(([topic, { lines, isFault }]) => (
        <div key={topic} class={isFault ? "notice fault" : "notice news"}>
          <div role={isFault ? "alert" : "status"}>
            {lines.map((line) => (
              <p key={line}>{line}</p>
            ))}
          </div>
          <button onClick={() => withdraw(topic)}>Dismiss</button>
        </div>
      ))}
      {isLost && (
        <div class="notice fault">
          <p role="alert">This title has no event “{selection.value}”. Choose one from the list.</p>
        </div>
      )}
      {monitoring.value && (
        <div class="notice">
          <p role="status">{monitoring.value}</p>
          <button onClick={hearAll}>Hear all</button>
        </div>
      )}
    </div>
  );
}
