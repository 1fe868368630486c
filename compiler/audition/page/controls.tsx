import { useComputed } from "@preact/signals";
import type { JSX } from "preact";
import type { BusEntry, GroupEntry, Named, ParameterEntry } from "../catalogue-types.ts";
import { Fold } from "./fold.tsx";
import { number } from "./format.ts";
import { withPlayer } from "./loading.ts";
import { Pad } from "./pad.tsx";
import { Slider } from "./slider.tsx";
import * as state from "./state.ts";

const RANGES = {
  project: "The range is the project's.",
  curves: "The range is that of the curves that it drives. The box takes any value.",
  assumed: "No curve gives its range. The box takes any value.",
};

function Parameter({ entry }: { entry: ParameterEntry }): JSX.Element {
  const { id, name, min, max, defaultValue, builtIn } = entry;
  const value = state.parameters.value[id] ?? defaultValue;
  const reading = useComputed(() => state.readings.value[id]).value;
  const differs = reading !== undefined && Math.abs(reading - value) > (max - min) / 1000;
  function change(next: number | undefined): void {
    state.put(state.parameters, id, next);
    withPlayer((player) => player.setParameter(entry, next));
  }
  return (
    <Slider
      {...{ label: name, value, min, max, usual: defaultValue }}
      unbounded
      title={RANGES[entry.range]}
      onChange={change}
    >
      <small>
        {[builtIn && `follows ${builtIn}`, differs && `now ${number(reading)}`]
          .filter(Boolean)
          .join(", ")}
      </small>
    </Slider>
  );
}

function Group({ group }: { group: GroupEntry }): JSX.Element {
  const key = `${group.kind}:${group.id}`;
  function change(id: number): void {
    state.put(state.groups, key, id);
    withPlayer((player) => player.setGroup(group, id));
  }
  return (
    <div class="control">
      <span class="label">
        {group.name} <small>{group.kind}</small>
      </span>
      <select
        aria-label={group.name}
        disabled={!!group.drivenBy || !group.values.length}
        value={group.drivenBy ? 0 : (state.groups.value[key] ?? 0)}
        onChange={({ currentTarget }) => change(+currentTarget.value)}
      >
        <option value={0}>{group.drivenBy ? `Follows ${group.drivenBy}` : "(not set)"}</option>
        {group.values.map(({ id, name }) => (
          <option key={id} value={id}>
            {name}
          </option>
        ))}
      </select>
    </div>
  );
}

function Trigger({ trigger }: { trigger: Named }): JSX.Element {
  return (
    <div class="control">
      <span class="label">
        {trigger.name} <small>trigger</small>
      </span>
      <button
        aria-label={`Post ${trigger.name}`}
        onClick={() => withPlayer((player) => player.trigger(trigger))}
      >
        Post
      </button>
    </div>
  );
}

function Language({ languages }: { languages: string[] }): JSX.Element {
  return (
    <div class="control">
      <span class="label">Language</span>
      <select
        aria-label="Language"
        value={state.language.value ?? languages[0]}
        onChange={({ currentTarget }) => (state.language.value = currentTarget.value)}
      >
        {languages.map((name) => (
          <option key={name} value={name}>
            {name}
          </option>
        ))}
      </select>
    </div>
  );
}

function Send({ bus }: { bus: BusEntry }): JSX.Element {
  return (
    <Slider
      label={bus.name}
      value={state.sends.value[bus.id] ?? 0}
      onChange={(level) => state.put(state.sends, bus.id, level)}
    >
      <small>send, %</small>
    </Slider>
  );
}

/** The chosen event's own come first, then those of its buses. The rest are folded away. */
export function Controls(): JSX.Element {
  const { parameters, groups, triggers, buses, languages } = state.catalogue.value!;
  const details = state.details.value;
  const { controls = [], busControls = [], is3d, usesGameSends, isLocalised } = details ?? {};
  const [own, mix, others]: JSX.Element[][] = [[], [], []];
  function addSync(control: JSX.Element): void {
    const key = control.key as string;
    (busControls.includes(key) ? mix : controls.includes(key) ? own : others).push(control);
  }

  for (const group of groups) addSync(<Group key={`${group.kind}:${group.id}`} group={group} />);
  for (const entry of parameters)
    addSync(<Parameter key={`parameter:${entry.id}`} entry={entry} />);
  for (const entry of triggers) addSync(<Trigger key={`trigger:${entry.id}`} trigger={entry} />);
  if (languages.length > 1) {
    (isLocalised ? own : others).push(<Language key="language" languages={languages} />);
  }
  (is3d ? own : others).push(<Pad key="pad" />);
  for (const bus of buses) {
    if (bus.isAux) (usesGameSends ? mix : others).push(<Send key={`bus:${bus.id}`} bus={bus} />);
  }

  return (
    <section aria-label="Controls">
      <h2>Controls for this event</h2>
      <div class="controls">
        {own}
        {mix.length > 0 && <h3>Through its buses</h3>}
        {mix}
      </div>
      {!own.length && !mix.length && (
        <p class="empty">Nothing that the game sets changes this event.</p>
      )}
      {others.length > 0 && (
        <Fold key="others" class="others" summary={`Other controls (${others.length})`}>
          {() => <div class="controls">{others}</div>}
        </Fold>
      )}
    </section>
  );
}
