/** Where a file lies in a pack. A build writes it in place of the file's name, so there is no index. */
export interface Place {
  /** The pack's name, or its URL. */
  readonly pack: string;
  readonly packBytes: number;
  /** The pack is a few chunks of one stream, all of which will be needed. */
  readonly whole: boolean;
  readonly start: number;
  readonly end: number;
  readonly checksum: number;
}

/** Ends the pack's name. A build packs only for code that holds this text, and so can read places. */
export const PLACE_MARK = ".bin#";
const RADIX = 36;

/** Tells a file from an error page, or from another range that a cache has given in its place. */
export function checksumOf(bytes: Uint8Array): number {
  return bytes.subarray(-64).reduce((sum, byte) => (sum * 31 + byte) % 1291, 0);
}

export function placeText({ pack, packBytes, whole, start, end, checksum }: Place): string {
  const fields = [packBytes, +whole, start, end - start, checksum];
  return `${pack}#${fields.map((field) => field.toString(RADIX)).join("_")}`;
}

/** Nothing for a file that is in no pack. */
export function placeOf(name: string): Place | undefined {
  const [stem, fields] = name.split(PLACE_MARK);
  if (!fields) return undefined;
  const [packBytes, whole, start, length, checksum] = fields
    .split("_")
    .map((field) => parseInt(field, RADIX));
  return { pack: `${stem}.bin`, packBytes, whole: !!whole, start, end: start + length, checksum };
}
