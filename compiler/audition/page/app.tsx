import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { detailsKey } from "../catalogue-types.ts";
import { Buses } from "./buses.tsx";
import { Controls } from "./controls.tsx";
import { EventList } from "./event-list.tsx";
import { EventSummary, EventTree, Transport } from "./event-panel.tsx";
import { bytes } from "./format.ts";
import { resetAll, withPlayer } from "./loading.ts";
import { Log } from "./log.tsx";
import { Music } from "./music.tsx";
import { Notices } from "./notices.tsx";
import { TitleProblems } from "./problems.tsx";
import { Scope } from "./scope.tsx";
import { catalogue, selected, snapshot } from "./state.ts";
import { Voices } from "./voices.tsx";

const TABS = ["Events", "Controls", "Mix", "Log"];

/** The one pane that a narrow screen shows. */
const tab = signal(TABS[0]);

function Figures(): JSX.Element {
  const { voices = [], load = 0, memory = 0, dropouts } = snapshot.value ?? {};
  const virtual = voices.filter(({ status }) => status === "virtual").length;
  const figures = {
    Voices: `${voices.length - virtual}${virtual ? ` + ${virtual} virtual` : ""}`,
    "Audio thread": `${(load * 100).toFixed(1)}%`,
    Decoded: bytes(memory),
    Dropouts: dropouts ?? "not counted",
  };
  return (
    <dl class="figures">
      {Object.entries(figures).map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

function Panes(): JSX.Element {
  const event = selected.value;
  return (
    <>
      <main data-tab={tab.value}>
        <EventList />
        {/* Each event has a pane of its own, which starts at its top. */}
        <div class="pane event" key={event && detailsKey(event)}>
          <EventSummary />
          {event && <Controls event={event} />}
          <EventTree />
          <TitleProblems />
        </div>
        <div class="pane mix">
          <Scope />
          <Buses />
          <Voices />
        </div>
        <Music />
        <Log />
      </main>
      <footer>
        {event && (
          <div class="now">
            <span class="name">{event.name}</span>
            <Transport event={event} />
          </div>
        )}
        <nav aria-label="Panes">
          {TABS.map((name) => (
            <button key={name} aria-pressed={tab.value === name} onClick={() => (tab.value = name)}>
              {name}
            </button>
          ))}
        </nav>
      </footer>
    </>
  );
}

export function App(): JSX.Element {
  return (
    <>
      <header>
        <h1>
          {catalogue.value?.name} <small>Bankroll audition</small>
        </h1>
        <Figures />
        <button title="Undoes what you and events have set" onClick={resetAll}>
          Reset all
        </button>
        <button title="Esc" onClick={() => withPlayer((player) => player.stop())}>
          Stop all
        </button>
      </header>
      {catalogue.value && <Panes />}
      <Notices />
    </>
  );
}
