import { useComputed } from "@preact/signals";
import type { JSX } from "preact";
import type { BusEntry, GroupEntry, Named, ParameterEntry } from "../catalogue-types.ts";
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
      {builtIn && <small>follows {builtIn} </small>}
      {differs && <small>now {number(reading)}</small>}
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

/** Those that affect the chosen event come first, and the rest are folded away. */
export function Controls(): JSX.Element {
  const { parameters, groups, triggers, buses, languages } = state.catalogue.value!;
  const { controls = [], is3d, usesGameSends, isLocalised } = state.details.value ?? {};
  const near: JSX.Element[] = [];
  const far: JSX.Element[] = [];
  const add = (control: JSX.Element, affects = controls.includes(control.key as string)): number =>
    (affects ? near : far).push(control);

  for (const group of groups) add(<Group key={`${group.kind}:${group.id}`} group={group} />);
  for (const entry of parameters) add(<Parameter key={`parameter:${entry.id}`} entry={entry} />);
  for (const entry of triggers) add(<Trigger key={`trigger:${entry.id}`} trigger={entry} />);
  if (languages.length > 1) add(<Language key="language" languages={languages} />, isLocalised);
  add(<Pad key="pad" />, is3d);
  for (const bus of buses)
    if (bus.isAux) add(<Send key={`bus:${bus.id}`} bus={bus} />, usesGameSends);

  return (
    <section aria-label="Controls">
      <h2>Controls for this event</h2>
      <div class="controls">{near}</div>
      {!near.length && <p class="empty">Nothing that the game sets changes this event.</p>}
      {far.length > 0 && (
        <details class="others">
          <summary>Other controls ({far.length})</summary>
          <div class="controls">{far}</div>
        </details>
      )}
    </section>
  );
}
