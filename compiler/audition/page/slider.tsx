import { useSignal } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";

interface SliderProps {
  label: string;
  /** What is written beside it, where a heading says the rest of the label. */
  caption?: string;
  value: number;
  min?: number;
  max?: number;
  /** The value that Reset gives. */
  usual?: number;
  /** There is something to reset. By default, whether the value is other than the usual one. */
  isSet?: boolean;
  /** The box takes values beyond the slider's ends. */
  unbounded?: boolean;
  title?: string;
  children?: ComponentChildren;
  onChange: (value: number | undefined) => void;
}

/** A slider with a box beside it. `onChange` is given undefined for a reset. */
export function Slider(props: SliderProps): JSX.Element {
  const { label, value, min = 0, max = 100, usual = 0, unbounded, title, onChange } = props;
  /** What is being typed, which may not be a number yet. */
  const draft = useSignal<string>();
  function type({ value: text, valueAsNumber: typed }: HTMLInputElement): void {
    draft.value = text;
    if (Number.isFinite(typed)) onChange(unbounded ? typed : Math.min(Math.max(typed, min), max));
  }
  return (
    <div class="control" title={title}>
      <span class="label">
        {props.caption ?? label} {props.children}
      </span>
      <input
        type="range"
        aria-label={label}
        min={min}
        max={max}
        step={10 ** Math.floor(Math.log10((max - min) / 100))}
        value={value}
        onInput={({ currentTarget }) => onChange(currentTarget.valueAsNumber)}
      />
      <input
        type="number"
        step="any"
        aria-label={`${label} value`}
        value={draft.value ?? +value.toPrecision(6)}
        onInput={({ currentTarget }) => type(currentTarget)}
        onBlur={() => (draft.value = undefined)}
      />
      <button
        class="reset"
        aria-label={`Reset ${label}`}
        title="Reset"
        disabled={!(props.isSet ?? value !== usual)}
        onClick={() => onChange(undefined)}
      >
        ↺
      </button>
    </div>
  );
}
