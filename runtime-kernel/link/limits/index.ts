export { eventLimit } from "./event-limit.ts";
export { projectLimit } from "./project-limit.ts";
export { virtualVoice } from "./virtual-voice.ts";
export { voiceLimit } from "./voice-limit.ts";
export { voicePriority } from "./voice-priority.ts";
