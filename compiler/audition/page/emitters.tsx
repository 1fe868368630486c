import type { JSX } from "preact";
import { freeNumber } from "./floor-plan.ts";
import { chosenNumber, emitter, EmitterPlan, emitters, parametersAreOwn } from "./scene.ts";

const MOST_EMITTERS = 8;

function add(): void {
  const added = new EmitterPlan(freeNumber(emitters.value));
  emitters.value = [...emitters.value, added].sort((a, b) => a.number - b.number);
  chosenNumber.value = added.number;
}

function remove(): void {
  emitters.value = emitters.value.filter((each) => each !== emitter.value);
  if (emitters.value.length === 1) parametersAreOwn.value = false;
}

/** Chooses the emitter on which events are posted, and whose controls are shown. */
export function Emitters(): JSX.Element {
  const several = emitters.value.length > 1;
  return (
    <div class="buttons" role="group" aria-label="Emitters">
      {several && <span>Emitter</span>}
      {several &&
        emitters.value.map((each) => (
          <button
            key={each.number}
            aria-label={`Emitter ${each.number}`}
            aria-pressed={each === emitter.value}
            onClick={() => (chosenNumber.value = each.number)}
          >
            {each.number}
          </button>
        ))}
      <button disabled={emitters.value.length >= MOST_EMITTERS} onClick={add}>
        Add emitter
      </button>
      {several && <button onClick={remove}>Remove emitter {emitter.value.number}</button>}
      {several && (
        <label>
          <input
            type="checkbox"
            checked={parametersAreOwn}
            onChange={({ currentTarget }) => (parametersAreOwn.value = currentTarget.checked)}
          />
          Set parameters on this emitter only
        </label>
      )}
    </div>
  );
}
