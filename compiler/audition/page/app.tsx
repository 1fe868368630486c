import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { Buses } from "./buses.tsx";
import { Controls } from "./controls.tsx";
import { EventList } from "./event-list.tsx";
import { EventSummary, EventTree, Transport } from "./event-panel.tsx";
import { bytes } from "./format.ts";
import { withPlayer } from "./loading.ts";
import { Log } from "./log.tsx";
import { Music } from "./music.tsx";
import { TitleWarnings } from "./problems.tsx";
import { Scope } from "./scope.tsx";
import { catalogue, errors, selected, snapshot } from "./state.ts";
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
  return (
    <>
      <main data-tab={tab.value}>
        <EventList />
        <div class="pane event">
          <EventSummary />
          <Controls />
          <EventTree />
          <TitleWarnings />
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
        {selected.value && (
          <div class="now">
            <span class="name">{selected.value.name}</span>
            <Transport event={selected.value} />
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
        <button title="Esc" onClick={() => withPlayer((player) => player.stop())}>
          Stop all
        </button>
      </header>
      {errors.value.length > 0 && (
        <div class="notice problem" role="alert">
          {errors.value.map((error) => (
            <p key={error}>{error}</p>
          ))}
        </div>
      )}
      {catalogue.value && <Panes />}
    </>
  );
}
