import type { DecisionTree } from "./nodes.ts";
import type { CurveShape, Id, Randomised, TitleObject } from "./values.ts";

export interface Target {
  kind: "node" | "bus";
  id: Id;
}

interface ActionBase {
  id: Id;
  delay: Randomised;
  fade: Randomised;
  curve: CurveShape;
  /** 0 to 100. */
  probability: number;
}

/** Which objects an action reaches. With no `target` it reaches all but the exceptions. */
export interface Reach {
  scope: "object" | "global";
  target?: Target;
  exceptions: Target[];
}

export type ActionProperty = "volume" | "pitch" | "lowPass" | "highPass" | "busVolume";

export type ActionDetail =
  | { kind: "play"; node: Id; /** The ID of the bank that holds the node. */ bank?: Id }
  | { kind: "postEvent"; event: Id }
  | { kind: "trigger"; trigger: Id; scope: "object" | "global" }
  | { kind: "setState"; group: Id; value: Id }
  | { kind: "setSwitch"; group: Id; value: Id }
  | {
      kind: "setParameter" | "resetParameter";
      scope: "object" | "global";
      parameter: Id;
      value: Randomised;
      relative: boolean;
      bypassesRamp: boolean;
    }
  | (Reach &
      (
        | { kind: "stop"; stateTransitions: boolean; dialogue: boolean }
        | { kind: "pause"; delayedResumes: boolean; stateTransitions: boolean; dialogue: boolean }
        | { kind: "resume"; master: boolean; stateTransitions: boolean; dialogue: boolean }
        | { kind: "break" | "mute" | "unmute" | "releaseEnvelope" | "resetPlaylist" }
        | { kind: "enableStates" | "disableStates" }
        /** `position` is seconds, or a fraction of 1 when `relative`. */
        | { kind: "seek"; position: Randomised; relative: boolean; snapsToMarker: boolean }
        | { kind: "setProperty"; property: ActionProperty; value: Randomised; relative: boolean }
        | { kind: "resetProperty"; property: ActionProperty }
        | { kind: "bypassEffect"; slots: (number | "all")[]; bypassed: boolean }
        | { kind: "resetBypass"; slots: (number | "all")[] }
        /** `plugin` 0 empties the slot. */
        | { kind: "setEffect"; slot: number; plugin: Id; onDevice: boolean }
        | { kind: "resetEffect"; slot: number | "all"; onDevice: boolean }
      ))
  /** Read to its end, but with no meaning here: lowering reports it. */
  | { kind: "unknown"; type: number };

export type Action = ActionBase & ActionDetail;

export interface Event extends TitleObject {
  /** In authored order. */
  actions: Action[];
  /** Actions that the event lists and no bank holds in readable form. */
  missingActions: Id[];
  limit?: { instances: number; cooldown: number; global: boolean };
  /** What a JSON library says of its ending, and where: the file and the JSON path. */
  declared?: { kind: "oneshot" | "continuous"; file: string; path: string };
}

export interface DialogueEvent extends TitleObject {
  probability: number;
  tree: DecisionTree;
}
