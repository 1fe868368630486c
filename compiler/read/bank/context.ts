import type { Action } from "../../model/events.ts";
import type { Id } from "../../model/values.ts";
import type { BankContents } from "./contents.ts";
import type { Layout } from "./layout.ts";

/** A state's offsets, by the code of the property that each changes. */
export type StateValues = { code: number; value: number }[];

/** What the readers of one bank's objects share. */
export interface Context {
  layout: Layout;
  bankName: string;
  contents: BankContents;
  /** Null is an action that does nothing by design. */
  actions: Map<Id, Action | null>;
  /** States that are objects of their own, as they are up to Wwise 2022.1. */
  states: Map<Id, StateValues>;
  /** Reports an audible setting of the object being read that the model cannot hold. */
  ignore(setting: string): void;
}
