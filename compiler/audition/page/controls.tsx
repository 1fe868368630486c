import { signal, useComputed } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import type {
  BusEntry,
  EventEntry,
  GroupEntry,
  Named,
  ParameterEntry,
} from "../catalogue-types.ts";
import { Emitters } from "./emitters.tsx";
import { Fold } from "./fold.tsx";
import { number } from "./format.ts";
import { Keyboard } from "./keyboard.tsx";
import { withPlayer } from "./loading.ts";
import { emitter, emitters, parametersAreOwn } from "./scene.ts";
import { Slider } from "./slider.tsx";
import { Space } from "./space.tsx";
import * as state from "./state.ts";

const RANGES = {
  project: "The range is the project's.",
  curves: "The range is that of the curves that it drives. The box takes any value.",
  assumed: "No curve gives its range. The box takes any value.",
};

const othersAreOpen = signal(false);

/** Has the engine's value read back for as long as the control is shown. */
function useReadBack(key: string): void {
  useLayoutEffect(() => {
    state.onShow.add(key);
    return () => state.onShow.delete(key);
  }, [key]);
}

function Parameter({ entry }: { entry: ParameterEntry }): JSX.Element {
  const { id, name, min, max, defaultValue, builtIn } = entry;
  const plan = emitter.value;
  const given = plan.parameters.value[id] ?? state.parameters.value[id];
  const value = given ?? defaultValue;
  useReadBack(`parameter:${id}`);
  const reading = useComputed(() => state.readings.value[id]).value;
  const differs = reading !== undefined && Math.abs(reading - value) > (max - min) / 1000;
  function change(next: number | undefined): void {
    // Buses read only the global value, and a reset must reach whichever value is in force.
    const isOwn =
      parametersAreOwn.value &&
      !state.details.value?.busControls.includes(`parameter:${id}`) &&
      (next !== undefined || id in plan.parameters.value);
    if (!isOwn) for (const each of emitters.value) state.put(each.parameters, id, undefined);
    state.put(isOwn ? plan.parameters : state.parameters, id, next);
    withPlayer((player) => player.setParameter(entry, next, isOwn ? plan : undefined));
  }
  return (
    <Slider
      {...{ label: name, value, min, max, usual: defaultValue }}
      unbounded
      isSet={given !== undefined || (differs && !builtIn)}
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
  const plan = emitter.value;
  const values = group.kind === "state" ? state.states : plan.switches;
  useReadBack(`${group.kind}:${group.id}`);
  function change(id: number): void {
    state.put(values, group.id, id);
    withPlayer((player) => player.setGroup(group, id, plan));
  }
  return (
    <div class="control">
      <span class="label">
        {group.name} <small>{group.drivenBy ? `follows ${group.drivenBy}` : group.kind}</small>
      </span>
      <select
        aria-label={group.name}
        disabled={!!group.drivenBy || !group.values.length}
        value={values.value[group.id] ?? 0}
        onChange={({ currentTarget }) => change(+currentTarget.value)}
      >
        <option value={0}>(not set)</option>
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
      value={emitter.value.sends.value[bus.id] ?? 0}
      onChange={(level) => state.put(emitter.value.sends, bus.id, level)}
    >
      <small>send, %</small>
    </Slider>
  );
}

/** The chosen event's own come first, then those of its buses. The rest are folded away. */
export function Controls({ event }: { event: EventEntry }): JSX.Element {
  const { parameters, groups, triggers, buses, languages } = state.catalogue.value!;
  const details = state.details.value;
  const { controls = [], busControls = [], is3d, usesGameSends, isLocalised } = details ?? {};
  const [own, mix, others]: JSX.Element[][] = [[], [], []];
  function addSync(control: JSX.Element): void {
    const key = control.key as string;
    (busControls.includes(key) ? mix : controls.includes(key) ? own : others).push(control);
  }

  if (event.instrument) own.push(<Keyboard key="keyboard" event={event} />);
  for (const group of groups) addSync(<Group key={`${group.kind}:${group.id}`} group={group} />);
  for (const entry of parameters)
    addSync(<Parameter key={`parameter:${entry.id}`} entry={entry} />);
  for (const entry of triggers) addSync(<Trigger key={`trigger:${entry.id}`} trigger={entry} />);
  if (languages.length > 1) {
    (isLocalised ? own : others).push(<Language key="language" languages={languages} />);
  }
  (is3d ? own : others).push(<Space key="space" />);
  for (const bus of buses) {
    if (bus.isAux) (usesGameSends ? mix : others).push(<Send key={`bus:${bus.id}`} bus={bus} />);
  }

  return (
    <section aria-label="Controls">
      <div class="title wraps">
        <h2>Controls for this event</h2>
        <Emitters />
      </div>
      <div class="controls">
        {own}
        {mix.length > 0 && <h3>Through its buses</h3>}
        {mix}
      </div>
      {!own.length && !mix.length && (
        <p class="empty">Nothing that the game sets changes this event.</p>
      )}
      {others.length > 0 && (
        <Fold
          key="others"
          class="others"
          isOpen={othersAreOpen}
          summary={`Other controls (${others.length})`}
        >
          {() => <div class="controls">{others}</div>}
        </Fold>
      )}
    </section>
  );
}
