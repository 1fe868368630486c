import type { ActionProperty } from "../../../../compiler/model/events.ts";
import type { CurveShape } from "../../../../compiler/model/values.ts";
import type { Ref, Value } from "./common.ts";
import type { NodeSpec, TreeSpec } from "./nodes.ts";

/** A name is a node's if there is one, otherwise a bus's. A bare ID is a node's. */
export type TargetSpec = Ref | { bus: Ref };

/** With no `target` an action reaches all but the `exceptions`. */
export interface ReachSpec {
  target?: TargetSpec;
  exceptions?: TargetSpec[];
}

interface PauseFlags {
  /** Both are true by default. */
  stateTransitions?: boolean;
  dialogue?: boolean;
}

type ActionDetailSpec =
  | { kind: "play"; node: Ref | NodeSpec }
  | { kind: "postEvent"; event: Ref }
  | { kind: "trigger"; trigger: string }
  | { kind: "setState" | "setSwitch"; group: string; value: string }
  | {
      kind: "setParameter" | "resetParameter";
      parameter: Ref;
      value?: Value;
      relative?: boolean;
      bypassesRamp?: boolean;
    }
  | (ReachSpec &
      (
        | ({ kind: "stop" } & PauseFlags)
        | ({ kind: "pause"; /** True by default. */ delayedResumes?: boolean } & PauseFlags)
        | ({ kind: "resume"; master?: boolean } & PauseFlags)
        | { kind: "break" | "mute" | "unmute" | "releaseEnvelope" | "resetPlaylist" }
        | { kind: "enableStates" | "disableStates" }
        /** `position` is seconds, or a fraction of 1 when `relative`. */
        | { kind: "seek"; position: Value; relative?: boolean; snapsToMarker?: boolean }
        | { kind: "setProperty"; property: ActionProperty; value: Value; relative?: boolean }
        | { kind: "resetProperty"; property: ActionProperty }
        | { kind: "bypassEffect"; slot: number | "all"; /** True by default. */ bypassed?: boolean }
        /** "every" resets each slot and the "all" flag too. */
        | { kind: "resetBypass"; slot: number | "all" | "every" }
        /** `plugin` is a ShareSet; null empties the slot. */
        | { kind: "setEffect"; slot: number; plugin: Ref | null; onDevice?: boolean }
        | { kind: "resetEffect"; slot: number | "all"; onDevice?: boolean }
      ))
  /** Any action type, with no target and no fields of its own. */
  | { kind: "unknown"; type: number };

export type ActionSpec = ActionDetailSpec & {
  /** By default "global" where the target is a bus, otherwise "object". */
  scope?: "object" | "global";
  delay?: Value;
  fade?: Value;
  curve?: CurveShape;
  /** 0 to 100. */
  probability?: number;
};

/** Actions in order. A node, or a node's name, stands for one Play of it. */
export type EventSpec = ActionSpec[] | NodeSpec | Ref;

export interface DialogueEventSpec extends TreeSpec {
  probability?: number;
}
