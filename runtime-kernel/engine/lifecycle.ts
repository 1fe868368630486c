export type VoiceState =
  "created" | "scheduled" | "active" | "releasing" | "finished" | "failed" | "disposed";

export const LEGAL_TRANSITIONS: Readonly<Record<VoiceState, readonly VoiceState[]>> = {
  created: ["scheduled", "finished", "failed"],
  scheduled: ["active", "finished", "failed"],
  active: ["releasing", "finished", "failed"],
  releasing: ["finished", "failed"],
  finished: ["disposed"],
  failed: ["disposed"],
  disposed: [],
};
