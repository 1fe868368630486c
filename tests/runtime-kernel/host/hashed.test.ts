import { expect, test } from "vitest";
import { hashed } from "../../../runtime-kernel/link/names.ts";

test.each(["", "100% %41 %u0041", "é爆😀", "half \ud83d"])(
  "%j hashes by its UTF-8 bytes",
  (name) => {
    const step = (hash: bigint, byte: number) => ((hash * 16777619n) % 2n ** 32n) ^ BigInt(byte);
    expect(hashed(name)).toBe(Number([...Buffer.from(name)].reduce(step, 2166136261n)));
  },
);
