import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import type { Outline } from "../../inspect/outline.ts";
import { detailsKey, type EventEntry } from "../catalogue-types.ts";
import { Fold } from "./fold.tsx";
import { bytes, duration, number } from "./format.ts";
import { withPlayer } from "./loading.ts";
import { Problems } from "./problems.tsx";
import { catalogue, details, playing, selected } from "./state.ts";
import { standingOf, STANDINGS } from "./support.ts";

/** Deeper branches start closed. */
const OPEN_DEPTH = 2;

export function Transport({ event }: { event: EventEntry }): JSX.Element {
  return (
    <div class="transport">
      <button class="primary" onClick={() => withPlayer((player) => player.play(event))}>
        Play
      </button>
      <button
        disabled={!(detailsKey(event) in playing.value)}
        onClick={() => withPlayer((player) => player.stop(event))}
      >
        Stop
      </button>
    </div>
  );
}

function GameCode({ event }: { event: EventEntry }): JSX.Element {
  const outcome = useSignal("Copy");
  const poster = details.value?.is3d ? "emitter" : "audio";
  const name = detailsKey(event);
  const post = event.instrument
    ? `postMidi(${poster}, ${name}, [{ type: "noteOn", key: 60, duration: 1 }]);`
    : `${poster}.post(${name});`;
  const code = event.namespace === "Events" ? post : `speak(${poster}, ${name});`;
  async function copy(): Promise<void> {
    outcome.value = await navigator.clipboard.writeText(code).then(
      () => "Copied",
      () => "Not allowed",
    );
    setTimeout(() => (outcome.value = "Copy"), 1500);
  }
  return (
    <div class="code">
      <code>{code}</code>
      <button onClick={copy}>{outcome}</button>
    </div>
  );
}

export function EventSummary(): JSX.Element {
  const event = selected.value;
  if (!event) {
    const why = catalogue.value!.events.length
      ? "No event is chosen."
      : "These banks hold no events.";
    return <section class="empty">{why}</section>;
  }
  const { problems = [], is3d, radius } = details.value ?? {};
  const facts = [
    event.duration === null ? "Endless" : !!event.duration && `Up to ${duration(event.duration)}`,
    event.bytes !== undefined && (event.bytes ? `${bytes(event.bytes)} of media` : "No media"),
    event.instrument && "MIDI instrument",
    is3d && (radius ? `3D, range ${number(radius)}` : "3D"),
    event.banks.length > 0 && `Bank ${event.banks.join(", ")}`,
  ];
  return (
    <section aria-label="Chosen event">
      <div class="title">
        <h2 class="event-name">{event.name}</h2>
        <Transport event={event} />
      </div>
      <p class="facts">
        <span class={`badge ${standingOf(event)}`}>{STANDINGS[standingOf(event)]}</span>
        {facts.map((fact, index) => fact && <span key={index}>{fact}</span>)}
      </p>
      <Problems problems={problems} />
      <GameCode event={event} />
    </section>
  );
}

function Branch({ line, depth }: { line: Outline; depth: number }): JSX.Element {
  if (!line.children.length) return <div class="leaf">{line.text}</div>;
  return (
    <Fold summary={line.text} startsOpen={depth < OPEN_DEPTH}>
      {() =>
        line.children.map((child, index) => <Branch key={index} line={child} depth={depth + 1} />)
      }
    </Fold>
  );
}

export function EventTree(): JSX.Element | null {
  const tree = details.value?.tree;
  if (!tree || !selected.value) return null;
  return (
    <section class="tree" key={tree.text}>
      <h2>What it does</h2>
      {tree.children.map((line, index) => (
        <Branch key={index} line={line} depth={0} />
      ))}
      {!tree.children.length && <p class="empty">It has no actions.</p>}
    </section>
  );
}
