import unit from "#unit/midi/post";
import type { MidiMessage } from "../../link/midi/messages.ts";
import type { Event } from "../../link/records.ts";
import { ARRAY, check, checkOptions, numberFrom, oneOf, PLAIN_OBJECT } from "../checks.ts";
import { SECONDS, type Rule } from "../checks.ts";
import { POSTER } from "../handle-rules.ts";
import type { Audio, Emitter, Playing } from "../handles.ts";
import { EVENT } from "../record-rules.ts";
import { decodeMessage } from "./decode.ts";

function wholeFrom(min: number, max: number): Rule {
  return {
    expects: `a whole number from ${min} to ${max}`,
    isType: (value) => typeof value === "number",
    isInRange: (value: number) => Number.isInteger(value) && value >= min && value <= max,
  };
}

type Fields = Record<string, Rule>;

/** For each type of message, the fields that it must have and those that it may. */
function fieldsByType(): Record<MidiMessage["type"], [required: Fields, optional?: Fields]> {
  const [key, value] = [wholeFrom(0, 127), numberFrom(0, 127)];
  return {
    noteOn: [{ key }, { velocity: value, duration: SECONDS }],
    noteOff: [{ key }],
    controller: [{ controller: key, value }],
    pitchBend: [{ value: numberFrom(-1, 1) }],
    aftertouch: [{ value }, { key }],
  };
}

function checked(given: unknown, name: string): MidiMessage {
  const byType = fieldsByType();
  const type = oneOf(...Object.keys(byType));
  check("postMidi", name, given, PLAIN_OBJECT);
  const message = given as MidiMessage & Record<string, unknown>;
  check("postMidi", `${name}.type`, message.type, type);
  const [required, optional] = byType[message.type];
  for (const [field, rule] of Object.entries(required))
    check("postMidi", `${name}.${field}`, message[field], rule);
  const rules = { type, time: SECONDS, channel: wholeFrom(1, 16), ...required, ...optional };
  checkOptions<Record<string, unknown>>("postMidi", message, rules, name);
  return message;
}

/**
 * Sends MIDI to the sounds or containers that an event plays, each message exact to the frame. A
 * message may be the bytes of a Web MIDI event. Later calls on the same poster reach the same
 * notes and controllers. The result ends with the notes that this call starts.
 */
export function postMidi(
  poster: Audio | Emitter,
  event: Event,
  messages: readonly (MidiMessage | Uint8Array)[],
): Playing {
  check("postMidi", "poster", poster, POSTER);
  check("postMidi", "event", event, EVENT);
  check("postMidi", "messages", messages, ARRAY);
  const sent = Array.from(messages).flatMap((given, index) => {
    const message = given instanceof Uint8Array ? decodeMessage(given) : (given ?? null);
    return message === undefined ? [] : checked(message, `messages[${index}]`);
  });
  // While the context stands still, what is timed keeps its place and is not dropped as stale.
  const endless = sent.every(({ time }) => time !== undefined);
  return poster.start(event, [unit, sent], { endless });
}
