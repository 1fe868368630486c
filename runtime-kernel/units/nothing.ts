/** With no children and no tasks, the playback ends at once. */
export function play(): void {}
