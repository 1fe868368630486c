import { computed, signal, type Signal } from "@preact/signals";
import type { JSX } from "preact";
import type { BusEntry } from "../catalogue-types.ts";
import { decibels, percent } from "./format.ts";
import { catalogue, muted, snapshot, soloed } from "./state.ts";

const FLOOR_DECIBELS = -60;
const FALL_DECIBELS_A_SECOND = 40;

/** By bus ID. Rows read their own, so that a bus that is silent is not drawn again. */
const meters = new Map<number, Record<"left" | "right" | "ducking", Signal<number>>>();

function meterOf(id: number): NonNullable<ReturnType<typeof meters.get>> {
  if (!meters.has(id)) {
    meters.set(id, {
      left: signal(FLOOR_DECIBELS),
      right: signal(FLOOR_DECIBELS),
      ducking: signal(0),
    });
  }
  return meters.get(id)!;
}

const onlyUsed = signal(false);
/** The IDs of the buses that the engine has needed, as one text, so that it seldom changes. */
const used = computed(() => snapshot.value?.buses.map(({ id }) => id).join() ?? "");

let lastShown = 0;
snapshot.subscribe((taken) => {
  const fall = ((performance.now() - lastShown) / 1000) * FALL_DECIBELS_A_SECOND;
  lastShown = performance.now();
  const measured = new Map(taken?.buses.map((bus) => [bus.id, bus]));
  for (const [id, { left, right, ducking }] of meters) {
    const { peaks = [0, 0], ducking: duck = 0 } = measured.get(id) ?? {};
    ducking.value = duck;
    for (const [side, level] of [left, right].entries()) {
      level.value = Math.max(20 * Math.log10(peaks[side]), level.value - fall, FLOOR_DECIBELS);
    }
  }
});

function Meter({ bus }: { bus: BusEntry }): JSX.Element {
  const { left, right } = meterOf(bus.id);
  const peak = Math.max(left.value, right.value);
  return (
    <>
      <div
        class="meter"
        role="meter"
        aria-label={`${bus.name} level`}
        aria-valuemin={FLOOR_DECIBELS}
        aria-valuemax={0}
        aria-valuenow={+Math.min(peak, 0).toFixed(1)}
      >
        <i style={{ "--level": percent(1 - left.value / FLOOR_DECIBELS) }} />
        <i style={{ "--level": percent(1 - right.value / FLOOR_DECIBELS) }} />
      </div>
      <span class={peak > 0 ? "level over" : "level"}>
        {peak > FLOOR_DECIBELS && decibels(peak)}
      </span>
    </>
  );
}

function Toggle(props: { verb: string; bus: BusEntry; ids: Signal<number[]> }): JSX.Element {
  const { verb, bus, ids } = props;
  const isOn = ids.value.includes(bus.id);
  return (
    <button
      class={`toggle ${verb.toLowerCase()}`}
      title={verb}
      aria-label={`${verb} ${bus.name}`}
      aria-pressed={isOn}
      onClick={() =>
        (ids.value = isOn ? ids.value.filter((id) => id !== bus.id) : [...ids.value, bus.id])
      }
    >
      {verb[0]}
    </button>
  );
}

function BusRow({ bus }: { bus: BusEntry }): JSX.Element {
  const ducking = meterOf(bus.id).ducking.value;
  const isDucked = ducking < -0.05;
  const notes = [
    bus.volume && `volume ${decibels(bus.volume)}`,
    bus.effects.length && `effects: ${bus.effects.join(", ")}`,
    bus.sends.length && `sends to ${bus.sends.join(", ")}`,
    bus.ducks.length && `ducks ${bus.ducks.join(", ")}`,
  ].filter(Boolean);
  return (
    <li class="bus" style={{ "--depth": bus.depth }}>
      <span class="bus-name">
        {bus.name} {bus.isAux && <small>aux</small>}
      </span>
      <Meter bus={bus} />
      <Toggle verb="Mute" bus={bus} ids={muted} />
      <Toggle verb="Solo" bus={bus} ids={soloed} />
      {(notes.length > 0 || isDucked) && (
        <small class="notes">
          {isDucked && <span class="badge warning">ducked {decibels(ducking)}</span>}{" "}
          {notes.join(" · ")}
        </small>
      )}
    </li>
  );
}

export function Buses(): JSX.Element {
  const monitored = [...muted.value, ...soloed.value];
  const ids = onlyUsed.value && [...used.value.split(",").map(Number), ...monitored];
  const buses = catalogue.value!.buses.filter(({ id }) => !ids || ids.includes(id));
  return (
    <section class="buses" aria-label="Buses">
      <div class="title">
        <h2>Buses</h2>
        <label>
          <input
            type="checkbox"
            checked={onlyUsed}
            onChange={({ currentTarget }) => (onlyUsed.value = currentTarget.checked)}
          />
          Only those used so far
        </label>
      </div>
      <ul>
        {buses.map((bus) => (
          <BusRow key={bus.id} bus={bus} />
        ))}
      </ul>
    </section>
  );
}
