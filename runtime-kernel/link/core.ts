import type {
  Action,
  ActionSettings,
  Bank,
  Bus,
  BusSettings,
  Event,
  EventSettings,
  Lazy,
  Linked,
  Media,
  MediaSettings,
  Node,
  Scope,
  ScopeSettings,
  SoundSettings,
} from "./records.ts";

export interface PlaySettings extends ActionSettings {
  readonly node: Lazy<Node>;
}

export function media(settings: MediaSettings): Media {
  return { kind: "media", ...settings };
}

export function bus(settings: BusSettings): Bus {
  return { kind: "bus", ...settings };
}

export function scope(settings: ScopeSettings): Scope {
  return { kind: "node", ...settings };
}

export function sound(settings: SoundSettings): Node {
  return { kind: "node", ...settings };
}

export function play(settings: PlaySettings): Action {
  return settings;
}

export function event(settings: EventSettings): Event {
  return { kind: "event", ...settings };
}

export function bank(events: readonly Linked[]): Bank {
  return { kind: "bank", events };
}
