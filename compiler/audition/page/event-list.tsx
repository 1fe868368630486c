import { computed, signal, useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { detailsKey, type EventEntry } from "../catalogue-types.ts";
import { EventName } from "./event-name.tsx";
import { counted, duration } from "./format.ts";
import { withPlayer } from "./loading.ts";
import { catalogue, playing, selected, selection } from "./state.ts";
import { shortfallOf, standingOf, STANDINGS } from "./support.ts";

/** As in the style sheet. Only the rows in view are made. */
const ROW_PIXELS = 40;
const SPARE_ROWS = 8;
const STEPS: Record<string, number> = { ArrowDown: 1, ArrowUp: -1, PageDown: 10, PageUp: -10 };

const FILTERS = { all: "All events", ...STANDINGS, instrument: "MIDI instruments" };
type Filter = keyof typeof FILTERS;

function passes(event: EventEntry, filter: Filter): boolean {
  return filter === "instrument"
    ? !!event.instrument
    : filter === "all" || filter === standingOf(event);
}

const query = signal("");
const filter = signal<Filter>("all");
const searchable = computed(() =>
  catalogue.value!.events.map((event) => ({ event, text: event.name.toLowerCase() })),
);
const matches = computed(() => {
  const words = query.value.toLowerCase().split(/\s+/);
  return searchable.value
    .filter(({ event }) => passes(event, filter.value))
    .filter(({ event, text }) =>
      words.every((word) => text.includes(word) || word === `${event.id}`),
    )
    .map(({ event }) => event);
});

function select(event: EventEntry | undefined): void {
  if (event) selection.value = detailsKey(event);
}

function search(text: string): void {
  query.value = text;
  const exact = matches.value.find(({ name }) => name.toLowerCase() === text.toLowerCase());
  if (exact || !matches.value.includes(selected.value!)) select(exact ?? matches.value[0]);
}

function FilterPicker(): JSX.Element {
  function change(next: Filter): void {
    filter.value = next;
    search(query.value);
  }
  return (
    <select
      aria-label="Show"
      value={filter.value}
      onChange={({ currentTarget }) => change(currentTarget.value as Filter)}
    >
      {Object.entries(FILTERS).map(([name, label]) => {
        const { length } = catalogue.value!.events.filter((event) => passes(event, name as Filter));
        return (
          <option key={name} value={name} disabled={!length}>
            {`${label} (${length.toLocaleString("en")})`}
          </option>
        );
      })}
    </select>
  );
}

function onKey(key: KeyboardEvent): void {
  if (key.target instanceof HTMLSelectElement) return;
  const events = matches.value;
  const index = events.indexOf(selected.value!);
  const inText = key.target instanceof HTMLInputElement;
  const step = STEPS[key.key] ?? (inText ? 0 : { Home: -Infinity, End: Infinity }[key.key]);
  if (step) select(events[Math.min(Math.max(index + step, 0), events.length - 1)]);
  else if (index >= 0 && (key.key === "Enter" || (key.key === " " && !inText))) {
    withPlayer((player) =>
      key.shiftKey ? player.stop(events[index]) : player.play(events[index]),
    );
  } else return;
  key.preventDefault();
}

function Row({ event, index }: { event: EventEntry; index: number }): JSX.Element {
  const isPlaying = detailsKey(event) in playing.value;
  const button = (verb: "play" | "stop", label: string): JSX.Element => (
    <span role="gridcell">
      <button
        class={`icon ${verb}`}
        tabIndex={-1}
        aria-label={`${label} ${event.name}`}
        disabled={verb === "stop" && !isPlaying}
        onClick={() => withPlayer((player) => player[verb](event))}
      />
    </span>
  );
  return (
    <div
      role="row"
      id={`event-${index}`}
      class={isPlaying ? "row playing" : "row"}
      aria-rowindex={index + 1}
      aria-selected={event === selected.value}
      style={{ top: `${index * ROW_PIXELS}px` }}
      onClick={() => select(event)}
    >
      {button("play", "Play")}
      <span role="gridcell" class="event-cell" aria-label={event.name}>
        <EventName name={event.name} />
      </span>
      {event.support !== "full" && (
        <span role="gridcell" class={`support ${standingOf(event)}`} title={shortfallOf(event)} />
      )}
      <span role="gridcell" class="quiet duration">
        {event.duration === 0 ? "" : duration(event.duration)}
      </span>
      {button("stop", "Stop")}
    </div>
  );
}

export function EventList(): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  const list = useRef<HTMLDivElement>(null);
  const scrolled = useSignal(0);
  const events = matches.value;
  const index = events.indexOf(selected.value!);
  const active = index < 0 ? undefined : `event-${index}`;

  useLayoutEffect(() => {
    const box = list.current!;
    const top = Math.max(index, 0) * ROW_PIXELS;
    box.scrollTop = Math.min(Math.max(box.scrollTop, top + ROW_PIXELS - box.clientHeight), top);
    scrolled.value = box.scrollTop;
  }, [index, events]);

  useEffect(() => {
    // On a touch screen, focus would raise the keyboard over the list.
    if (matchMedia("(pointer: fine)").matches) input.current!.focus();
    addEventListener("keydown", (key) => {
      if (key.key === "Escape") withPlayer((player) => player.stop());
      else if (key.key === "/" && !(key.target as Element).matches("[type=search]"))
        input.current!.select();
      else return;
      key.preventDefault();
    });
  }, []);

  const first = Math.max(Math.floor(scrolled.value / ROW_PIXELS) - SPARE_ROWS, 0);
  const count = Math.ceil(Math.max(screen.height, innerHeight) / ROW_PIXELS) + 2 * SPARE_ROWS;
  return (
    <section class="pane events" aria-label="Events" onKeyDown={onKey}>
      <div class="finder">
        <input
          ref={input}
          type="search"
          aria-label="Search events"
          aria-controls="event-list"
          aria-activedescendant={active}
          placeholder={`Search ${counted(searchable.value.length, "event")}`}
          spellcheck={false}
          value={query}
          onInput={({ currentTarget }) => search(currentTarget.value)}
        />
        <FilterPicker />
      </div>
      <div
        ref={list}
        id="event-list"
        role="grid"
        tabIndex={0}
        aria-label="Events"
        aria-rowcount={events.length}
        aria-activedescendant={active}
        onScroll={({ currentTarget }) => (scrolled.value = currentTarget.scrollTop)}
      >
        <div role="rowgroup" style={{ height: `${events.length * ROW_PIXELS}px` }}>
          {events.slice(first, first + count).map((event, offset) => (
            <Row key={detailsKey(event)} event={event} index={first + offset} />
          ))}
        </div>
        {!events.length && searchable.value.length > 0 && <p class="empty">No event matches.</p>}
      </div>
      <p class="keys">
        <kbd>↑</kbd> <kbd>↓</kbd> choose · <kbd>Enter</kbd> play · <kbd>Esc</kbd> stop
      </p>
    </section>
  );
}
