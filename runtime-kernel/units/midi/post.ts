import type { ActionRecord, NodeRecord, PlayingEvent } from "../../engine/index.ts";
import { SUSTAIN_PEDAL, type MidiMessage } from "../../link/midi/messages.ts";
import { channelOf } from "./channel.ts";
import { prepareInstrument } from "./instrument-media.ts";
import { Note } from "./note.ts";

const DEFAULT_VELOCITY = 100;

/** The notes that have a duration, and so take no note-off. */
const createTimedNotes = (): WeakSet<object> => new WeakSet();

/** An event's limit holds its actions. */
function playedBy(actions: readonly ActionRecord[]): NodeRecord[] {
  return actions.flatMap((action) =>
    "actions" in action
      ? playedBy(action.actions as ActionRecord[])
      : action.unit
        ? []
        : action.node!,
  );
}

function isMusic(node: NodeRecord): boolean {
  return "meter" in node || "root" in node || "paths" in node;
}

function isNoteOff(message: MidiMessage): boolean {
  return message.type === "noteOff" || (message.type === "noteOn" && message.velocity === 0);
}

function endsNotes(message: MidiMessage): boolean {
  if (message.type !== "controller") return isNoteOff(message);
  return message.controller === SUSTAIN_PEDAL && message.value < 64;
}

function send(event: PlayingEvent, instrument: NodeRecord, message: MidiMessage): void {
  const { engine } = event;
  const channel = channelOf(engine, event.emitter, instrument, message.channel ?? 1);
  const timed = engine.use(createTimedNotes);
  if (message.type === "controller") channel.set(message.controller, message.value);
  else if (message.type === "pitchBend") channel.set("pitchBend", message.value);
  else if (message.type === "aftertouch") channel.set("aftertouch", message.value, message.key);
  else if (message.type === "noteOn" && !isNoteOff(message)) {
    const note = new Note(event, channel, message.key, message.velocity ?? DEFAULT_VELOCITY);
    if (message.duration === undefined) return;
    timed.add(note);
    const end = engine.now + engine.frames(message.duration);
    engine.scheduler.add(end, () => channel.lift(note), note.playback.timers);
  } else {
    for (const note of channel.notes) {
      if (note.key === message.key && !timed.has(note)) channel.lift(note);
    }
  }
}

function sendInTurn(event: PlayingEvent, node: NodeRecord, messages: readonly MidiMessage[]): void {
  const { engine } = event;
  const queue = messages
    .map((message) => {
      const frame = engine.frames(message.time ?? 0) - engine.origin;
      return { message, wait: Math.max(frame - engine.now, 0) };
    })
    .sort((a, b) => a.wait - b.wait)
    .reverse();

  function sendDue(waited: number): void {
    while (queue.at(-1)?.wait === waited && !event.stopping)
      send(event, node, queue.pop()!.message);
    const next = queue.at(-1)?.wait;
    // Marked as a delayed Play, so that Stop and Pause can match it.
    if (next !== undefined && !event.stopping)
      event.after(next - waited, () => sendDue(next)).action = { node };
  }
  // What is stopped early may owe a note-off to the notes of another post.
  event.cleanUps.push(() => {
    for (const { message } of queue) if (endsNotes(message)) send(event, node, message);
  });
  sendDue(0);
}

/** Sends the messages to whatever the event's Play actions name. Its other actions are left out. */
export function perform(event: PlayingEvent, messages: readonly MidiMessage[]): void {
  const { engine, record } = event;
  const instruments = playedBy(record.actions).filter((node) => !isMusic(node));
  if (!instruments.length) {
    engine.report("WARN_NO_INSTRUMENT", `${record.name} plays nothing that takes MIDI.`, event);
  }
  for (const instrument of instruments) {
    if (messages.some(({ type }) => type === "noteOn")) prepareInstrument(engine, instrument);
    sendInTurn(event, instrument, messages);
  }
}
