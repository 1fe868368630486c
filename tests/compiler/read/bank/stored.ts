// Hand-made pieces of banks, for what the version 150 writer cannot or will not write.
import { readBank } from "../../../../compiler/read/bank/index.ts";
import { chunk, join, sized, u32, u8 } from "../../../support/bank-writer/bytes.ts";

export const header = (version, flags = 16) => chunk("BKHD", u32(version, 11, 22, flags, 0));
export const object = (type, id, ...body) => [u8(type), sized([u32(id), body])];
export const hierarchy = (...objects) => chunk("HIRC", [u32(objects.length), objects]);
export const zeros = (count) => new Uint8Array(count);

export const read = (...pieces) => readBank(join(pieces), "banks/Main.bnk", "Main");
export const readObjects = (version, ...objects) => read(header(version), hierarchy(...objects));

/** A root node's common fields, all at their defaults but those given. */
export function nodeBase(version, parts = {}) {
  const { effects = u8(0, 0), values = u8(0), states = u8(0, 0), rtpcs = u8(0, 0) } = parts;
  const metadata = zeros(version > 136 ? 2 : 0);
  const mixerPlugin = zeros(version <= 145 ? 1 : 0);
  const { positioning = u8(0) } = parts;
  const [routing, ranges, sends, voicing] = [9, 1, version < 135 ? 1 : 5, 6].map(zeros);
  return [
    effects,
    metadata,
    mixerPlugin,
    routing,
    values,
    ranges,
    positioning,
    sends,
    voicing,
    states,
    rtpcs,
  ];
}

export const actorMixer = (version, id, parts) => object(7, id, nodeBase(version, parts), u32(0));
