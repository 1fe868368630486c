import type { Parameter, State, StateGroup, Switch, SwitchGroup, Trigger } from "../records.ts";

export interface ParameterSettings {
  readonly id: number;
  readonly defaultValue?: number;
}

export function parameter(settings: ParameterSettings): Parameter {
  return { kind: "parameter", key: `parameter${settings.id}`, ...settings };
}

export function switchGroup(settings: { readonly id: number }): SwitchGroup {
  return { kind: "switchGroup", key: `switch${settings.id}`, ...settings };
}

export function stateGroup(settings: { readonly id: number }): StateGroup {
  return { kind: "stateGroup", key: `state${settings.id}`, ...settings };
}

export function switchValue(group: SwitchGroup, id: number): Switch {
  return { kind: "switch", group, id };
}

export function stateValue(group: StateGroup, id: number): State {
  return { kind: "state", group, id };
}

export function trigger(id: number): Trigger {
  return { kind: "trigger", id };
}
