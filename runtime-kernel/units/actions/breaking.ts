import { Voice, type Playback, type PlayingEvent, type Task } from "../../engine/index.ts";
import { onceBegun } from "./subtree.ts";

/** Lets the present pass finish, and whatever the media has after its loop. */
function leaveLoop(voice: Voice): void {
  const { sampler } = voice;
  if (!sampler?.repeats) return;
  const passes = Math.floor((sampler.position - sampler.loopStart) / sampler.loopFrames);
  sampler.repeats = Math.min(sampler.repeats, Math.max(passes, 0));
}

export function breakPlayback(playback: Playback): void {
  if (playback.player.unbreakable) return;
  if (playback.player.break) playback.player.break();
  else if (playback instanceof Voice) leaveLoop(playback);
  for (const child of playback.children) breakPlayback(child);
  onceBegun(playback, () => breakPlayback(playback));
  playback.settle();
}

/** Cancels those of an event's delayed actions that would start something: Play and Post Event. */
export function cancelStarts(event: PlayingEvent, tasks: Iterable<Task>): void {
  for (const task of tasks) {
    if (task.action && (task.action.node || "event" in task.action)) event.tasks.delete(task);
  }
}
