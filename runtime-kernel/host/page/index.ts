export { setAudioSessionType, type AudioSessionType } from "./audio-session.ts";
export { pauseWhileHidden } from "./pause-while-hidden.ts";
export { watchState, type AudioState } from "./state.ts";
export { resumeAudio, suspendAudio } from "./suspend.ts";
export { showUnmuteButton, type UnmuteButtonOptions } from "./unmute-button.ts";
