import { placeOf, type Lowering } from "./lowering.ts";
import type { Exported } from "./program.ts";

/** The exports of `Dialogues`, sorted by ID. */
export function lowerDialogues(lowering: Lowering): Exported[] {
  for (const dialogue of lowering.title.dialogueEvents.values()) {
    lowering.cannot("WARN_NOT_PLAYED", placeOf("dialogueEvent", dialogue), "is not played.");
  }
  return [];
}

/** The exports of `ExternalSources`, sorted by ID. */
export function lowerExternalSources(_lowering: Lowering): Exported[] {
  return [];
}
