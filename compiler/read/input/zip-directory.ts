// fflate's own unzip checks no checksum and inflates on past a false size, so the directory is
// read here and only the inflating is left to it.
import { partOf, type Content } from "../../cache/content.ts";
import { Fields } from "./fields.ts";
import { textOf } from "./file.ts";
import { LIMITS } from "./limits.ts";

export interface ZipEntry {
  path: string;
  method: number;
  encrypted: boolean;
  checksum: number;
  /** Once expanded, as the zip states it. */
  size: number;
  data: Content;
}

const END_RECORD = 0x06054b50;
const END_RECORD_BYTES = 22;
const LONGEST_COMMENT = 0xffff;
const ZIP64_LOCATOR = 0x07064b50;
const ZIP64_FIELD = 1;
const IN_ZIP64_FIELD = 0xffffffff;
const DIRECTORY_ENTRY = 0x02014b50;

/** Throws an `Error` whose message is the cause. */
export function readZipDirectory(content: Content, shown: string): ZipEntry[] {
  const fields = new Fields(content, shown);
  const within = (at: number, length: number): number => {
    if (at + length > content.length) throw new Error("it is truncated or damaged");
    return at;
  };
  const u16 = (at: number): number => fields.u16(within(at, 2));
  const u32 = (at: number): number => fields.u32(within(at, 4));
  const u64 = (at: number): number => u32(at) + u32(at + 4) * 2 ** 32;

  let end = content.length - END_RECORD_BYTES;
  const earliest = Math.max(0, end - LONGEST_COMMENT);
  // One read serves the whole search.
  fields.bytes(earliest, content.length - earliest);
  while (end >= earliest && u32(end) !== END_RECORD) end--;
  if (end < earliest) throw new Error("it is truncated, or is not a zip");
  const end64 = end >= 20 && u32(end - 20) === ZIP64_LOCATOR ? u64(end - 12) : undefined;
  const count = end64 === undefined ? u16(end + 10) : u64(end64 + 32);
  if (count > LIMITS.files) throw new Error(`it exceeds the limit of ${LIMITS.files} files`);

  const entries: ZipEntry[] = [];
  let at = end64 === undefined ? u32(end + 16) : u64(end64 + 48);
  let packedBytes = 0;
  while (entries.length < count) {
    if (u32(at) !== DIRECTORY_ENTRY) throw new Error("its directory is damaged");
    const nameEnd = at + 46 + u16(at + 28);
    const fieldsEnd = nameEnd + u16(at + 30);
    let field = nameEnd;
    while (field < fieldsEnd && u16(field) !== ZIP64_FIELD) field += 4 + u16(field + 2);
    let wideValues = 0;
    const [size, packed, header] = [24, 20, 42].map((offset) =>
      u32(at + offset) === IN_ZIP64_FIELD ? u64(field + 4 + 8 * wideValues++) : u32(at + offset),
    );
    packedBytes += packed;
    if (packedBytes > content.length) throw new Error("its files overlap");
    const start = within(header + 30 + u16(header + 26) + u16(header + 28), packed);
    entries.push({
      path: textOf(fields.bytes(at + 46, nameEnd - at - 46))
        .replaceAll("\\", "/")
        .replace(/^(\.\/)+/, ""),
      method: u16(at + 10),
      encrypted: (u16(at + 8) & 1) === 1,
      checksum: u32(at + 16),
      size,
      data: partOf(content, start, start + packed),
    });
    at = fieldsEnd + u16(at + 32);
  }
  return entries;
}
