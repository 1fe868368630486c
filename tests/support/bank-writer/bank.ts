import { type Bytes, chunk, join, list, sized, u32, u8 } from "./bytes.ts";
import { idOf, type Project } from "./project.ts";
import type { AudioSpec } from "./spec/common.ts";

export const BANK_VERSION = 150;
export const NO_LANGUAGE = "SFX";
const ALIGNMENT = 16;

const OBJECT_TYPES = {
  sound: 2,
  action: 3,
  event: 4,
  randomSequence: 5,
  switch: 6,
  actorMixer: 7,
  bus: 8,
  blend: 9,
  musicSegment: 10,
  musicTrack: 11,
  musicSwitch: 12,
  musicPlaylist: 13,
  attenuation: 14,
  dialogueEvent: 15,
  shareSet: 16,
  customPlugin: 17,
  auxBus: 18,
  lfo: 19,
  envelope: 20,
  device: 21,
  time: 22,
};

export type ObjectKind = keyof typeof OBJECT_TYPES;

export interface StoredMedia {
  id: number;
  file: string;
  language: string;
  storage: NonNullable<AudioSpec["storage"]>;
  bytes: Uint8Array;
  /** How many of the first bytes the bank holds. */
  inBank: number;
}

export function loosePath({ id, language }: StoredMedia): string {
  return language === NO_LANGUAGE ? `Media/${id}.wem` : `Media/${language}/${id}.wem`;
}

/** One bank in one language, filled as its objects are encoded. */
export class Bank {
  readonly project: Project;
  readonly name: string;
  readonly language: string;
  readonly media = new Map<number, StoredMedia>();
  /** Every language that its sounds come in. */
  readonly languages = new Set<string>();
  private readonly objects = new Map<string, { kind: ObjectKind; name: string; body: Bytes }>();

  constructor(project: Project, name: string, language = NO_LANGUAGE) {
    this.project = project;
    this.name = name;
    this.language = language;
  }

  get path(): string {
    return this.language === NO_LANGUAGE ? `${this.name}.bnk` : `${this.language}/${this.name}.bnk`;
  }

  /** Adds an object once, after whatever its encoding adds, and returns its ID. */
  add(kind: ObjectKind, name: string, encode: () => Bytes): number {
    const key = `${kind}:${name}`;
    if (!this.objects.has(key)) {
      // Held while encoding, so that objects which refer to each other do not recurse for ever.
      this.objects.set(key, { kind, name, body: [] });
      const body = encode();
      this.objects.delete(key);
      this.objects.set(key, { kind, name, body });
    }
    return idOf(name);
  }

  names(kind: ObjectKind): string[] {
    return [...this.objects.values()]
      .filter((object) => object.kind === kind)
      .map(({ name }) => name);
  }

  private mediaChunks(): Bytes {
    const held = [...this.media.values()]
      .filter(({ inBank }) => inBank > 0)
      .sort((a, b) => a.id - b.id);
    if (held.length === 0) return [];
    const index: Bytes[] = [];
    const data: Bytes[] = [];
    let end = 0;
    for (const { id, bytes, inBank } of held) {
      const start = Math.ceil(end / ALIGNMENT) * ALIGNMENT;
      index.push(u32(id, start, inBank));
      data.push(new Uint8Array(start - end), bytes.subarray(0, inBank));
      end = start + inBank;
    }
    return [chunk("DIDX", index), chunk("DATA", data)];
  }

  /** The Init bank passes its own chunks, which stand before and after the objects. */
  toBytes(before: Bytes = [], after: Bytes = []): Uint8Array {
    const media = join(this.mediaChunks());
    const header = join([
      u32(BANK_VERSION, idOf(this.name), idOf(this.language), ALIGNMENT, 0, 0),
      new Uint8Array(16),
    ]);
    // Wwise pads the header so that the media data starts aligned in the file.
    const indexSize = 12 * [...this.media.values()].filter(({ inBank }) => inBank > 0).length;
    const padding = new Uint8Array(-(header.length + indexSize + 3 * 8) & (ALIGNMENT - 1));
    const objects = list(u32, [...this.objects.values()], ({ kind, name, body }) => [
      u8(OBJECT_TYPES[kind]),
      sized([u32(idOf(name)), body]),
    ]);
    return join([chunk("BKHD", [header, padding]), media, before, chunk("HIRC", objects), after]);
  }
}
