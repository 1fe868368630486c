import unit from "#unit/mixing/effect-actions";
import type { Action, ActionSettings } from "../records.ts";
import type { LinkedEffect } from "./inserts.ts";

interface SlotActionSettings extends ActionSettings {
  /** As in `InsertsSettings`. They need not be loaded. */
  readonly owners: readonly string[];
  readonly slots: readonly (number | "all")[];
}

export interface BypassSettings extends SlotActionSettings {
  /** Left out, it returns the slots to what was authored. */
  readonly bypassed?: boolean;
  readonly global?: boolean;
}

export interface SetEffectSettings extends SlotActionSettings {
  /** Null empties the slots. Left out, it returns them to what was authored. */
  readonly effect?: LinkedEffect | null;
}

export type EffectAction =
  | (BypassSettings & { readonly sets: "bypass" })
  | (SetEffectSettings & { readonly sets: "effect" });

/** Bypass Effect and Reset Bypass. The slot "all" is a switch of its own. */
export function bypassEffect(settings: BypassSettings): Action {
  const action = { unit, sets: "bypass", ...settings };
  return action;
}

/** Set Effect and Reset Effect, which are global. */
export function setEffect(settings: SetEffectSettings): Action {
  const action = { unit, sets: "effect", ...settings };
  return action;
}
