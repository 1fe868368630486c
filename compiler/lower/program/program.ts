import type { Diagnostic } from "../../model/diagnostics.ts";
import type { Override } from "../../model/title.ts";
import type { Id } from "../../model/values.ts";
import type { Call, Declaration } from "../code/expression.ts";
import type { Problem } from "../code/head.ts";
import type { Kernel } from "../code/kernel.ts";
import type { Facts } from "./facts.ts";
import type { Losses } from "./losses.ts";
import type { Shortfall } from "./support.ts";

/** Something that game code imports by name. */
export interface Exported<Value = unknown> {
  id: Id;
  /** Its Wwise name, or a stable one made from its ID. */
  name: string;
  declaration: Declaration<Value>;
}

export interface LoweredEvent extends Exported<Kernel.Event>, Facts, Shortfall {
  banks: string[];
  units: string[];
  /** An upper bound in seconds; null when endless. */
  duration: number | null;
}

export interface ExportedGroup extends Exported {
  values: { id: Id; name: string; code: Call }[];
}

/** A title as declarations, ready to be printed. Every list is sorted by ID. */
export interface Program {
  events: LoweredEvent[];
  dialogues: Exported[];
  externalSources: Exported[];
  banks: { id: Id; name: string; events: LoweredEvent[] }[];
  buses: Exported[];
  parameters: Exported[];
  states: ExportedGroup[];
  switches: ExportedGroup[];
  triggers: Exported[];
  languages: string[];
  overrides: Override[];
  /** The files of `media/`, by name. */
  mediaFiles: Map<string, Uint8Array>;
  diagnostics: Diagnostic[];
  /** What each cause of those costs. */
  losses: Losses[];
  titleWide: ReadonlySet<Problem>;
  /** The media that something needs and the title lacks. */
  missingMedia: ReadonlySet<Id>;
}
