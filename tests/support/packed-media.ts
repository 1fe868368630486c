import { createHash } from "node:crypto";
import { markMedia, packCode } from "../../compiler/bundlers/packs.ts";

/** What a script that can read packs holds. */
export const READER = 'name.split(".bin#");';

/** Made-up media of a length, named by its content and shelved in a bank. */
export function madeUp(number: number, length: number, banks = "1", take = 0) {
  const seed = createHash("sha256").update(`${number} ${take}`).digest();
  const media = createHash("sha256").update(`${number}`).digest().readUInt32LE();
  return {
    name: `${seed.toString("hex", 0, 8)}.ogg`,
    bytes: new Uint8Array(Buffer.alloc(length, seed)),
    shelf: { lane: "", banks, order: [number, media, 0] } as any,
  };
}

export function sourceOf(files: ReturnType<typeof madeUp>[]) {
  const byName = new Map(files.map((file) => [file.name, file]));
  return { bytesOf: (name) => byName.get(name)?.bytes, shelfOf: (name) => byName.get(name)?.shelf };
}

/** Packs a script that names `names`, and returns the packs and what it then names. */
export function packNames(names: string[], source: ReturnType<typeof sourceOf>) {
  const { code, packs } = packCode([markMedia(JSON.stringify(names), source), READER], source);
  return { packs, places: JSON.parse(code[0]) as string[] };
}

export const packAll = (files: ReturnType<typeof madeUp>[]) =>
  packNames(
    files.map(({ name }) => name),
    sourceOf(files),
  );
