import type { MidiMessage } from "../../link/midi/messages.ts";

const BEND_CENTRE = 8192;

/** Undefined for what no instrument reads, such as a program change or a keyboard's clock. */
export function decodeMessage([status, first, second]: Uint8Array): MidiMessage | undefined {
  const channel = (status & 0xf) + 1;
  switch (status >> 4) {
    case 0x8:
      return { type: "noteOff", channel, key: first };
    case 0x9:
      return { type: "noteOn", channel, key: first, velocity: second };
    case 0xa:
      return { type: "aftertouch", channel, key: first, value: second };
    case 0xb:
      return { type: "controller", channel, controller: first, value: second };
    case 0xd:
      return { type: "aftertouch", channel, value: first };
    case 0xe:
      return { type: "pitchBend", channel, value: (second * 128 + first) / BEND_CENTRE - 1 };
    default:
      return undefined;
  }
}
