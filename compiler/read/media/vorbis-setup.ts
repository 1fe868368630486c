import { BitReader, bitWidth, BitWriter } from "./bits.ts";
import { codebook } from "./codebooks.ts";

export interface VorbisSetup {
  header: Uint8Array;
  /** For each mode, whether its packets are long blocks. */
  longModes: boolean[];
}

/** Moves fields from Wwise's setup packet to the standard one. */
class SetupCopier {
  readonly input: BitReader;
  readonly output = new BitWriter();

  constructor(packet: Uint8Array) {
    this.input = new BitReader(packet);
  }

  copy(width: number): number {
    const value = this.input.read(width);
    this.output.write(value, width);
    return value;
  }

  /** A field that picks one of `count` things defined before it. */
  index(width: number, count: number): number {
    const value = this.copy(width);
    if (value >= count) throw new Error("its Vorbis setup refers to a part that it lacks");
    return value;
  }

  /** A count less one, and then that many items. */
  list<Item>(width: number, item: () => Item): Item[] {
    return Array.from({ length: this.copy(width) + 1 }, item);
  }
}

/**
 * Wwise stores the setup header (section 4.2.4 of the Vorbis specification) with numbers in place
 * of codebooks, and without the fields that never vary. This puts them back.
 */
export function expandSetup(packet: Uint8Array, channels: number): VorbisSetup {
  const setup = new SetupCopier(packet);
  const { input, output } = setup;
  output.text("\x05vorbis");
  const books = setup.list(8, () => {
    const { bytes, bitLength } = codebook(input.read(10));
    output.append(bytes, bitLength);
  }).length;
  output.write(0, 6 + 16); // one time-domain transform, a placeholder
  const floors = setup.list(6, () => copyFloor(setup, books)).length;
  const residues = setup.list(6, () => copyResidue(setup, books)).length;
  const mappings = setup.list(6, () => copyMapping(setup, channels, floors, residues)).length;
  const longModes = setup.list(6, () => {
    const long = setup.copy(1) === 1;
    output.write(0, 16 + 16); // window and transform types
    setup.index(8, mappings);
    return long;
  });
  output.write(1, 1); // framing
  return { header: output.finish(), longModes };
}

function copyFloor(setup: SetupCopier, books: number): void {
  setup.output.write(1, 16); // floor type
  const partitionClasses = Array.from({ length: setup.copy(5) }, () => setup.copy(4));
  const classDimensions = Array.from({ length: Math.max(-1, ...partitionClasses) + 1 }, () => {
    const dimensions = setup.copy(3) + 1;
    const subclassBits = setup.copy(2);
    if (subclassBits > 0) setup.index(8, books);
    for (let subclass = 0; subclass < 1 << subclassBits; subclass++) setup.index(8, books + 1);
    return dimensions;
  });
  setup.copy(2); // multiplier
  const rangeBits = setup.copy(4);
  for (const partitionClass of partitionClasses) {
    for (let point = 0; point < classDimensions[partitionClass]; point++) setup.copy(rangeBits);
  }
}

function copyResidue(setup: SetupCopier, books: number): void {
  setup.output.write(setup.input.read(2), 16); // residue type
  setup.copy(24); // begin
  setup.copy(24); // end
  setup.copy(24); // partition size
  const classifications = setup.copy(6) + 1;
  setup.index(8, books);
  const cascades = Array.from({ length: classifications }, () => {
    const lowBits = setup.copy(3);
    return setup.copy(1) ? (setup.copy(5) << 3) | lowBits : lowBits;
  });
  for (const cascade of cascades) {
    for (let pass = 0; pass < 8; pass++) if (cascade & (1 << pass)) setup.index(8, books);
  }
}

function copyMapping(setup: SetupCopier, channels: number, floors: number, residues: number): void {
  setup.output.write(0, 16); // mapping type
  const submaps = setup.copy(1) ? setup.copy(4) + 1 : 1;
  if (setup.copy(1)) {
    setup.list(8, () => {
      setup.index(bitWidth(channels - 1), channels); // magnitude channel
      setup.index(bitWidth(channels - 1), channels); // angle channel
    });
  }
  setup.copy(2); // reserved
  if (submaps > 1) for (let channel = 0; channel < channels; channel++) setup.index(4, submaps);
  for (let submap = 0; submap < submaps; submap++) {
    setup.copy(8); // unused
    setup.index(8, floors);
    setup.index(8, residues);
  }
}
