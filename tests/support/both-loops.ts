import { afterAll, beforeAll, describe } from "vitest";

/** What an engine gives the effects that it hosts, with which they take their SIMD loops. */
export function sharing() {
  const parts = new Map();
  return {
    use(create, key = create) {
      if (!parts.has(key)) parts.set(key, create());
      return parts.get(key);
    },
  };
}

const simd = sharing();
let current: object = simd;

/** The part of an effect's context that chooses its loops. */
export const loopsInUse = () => current;

/** Declares tests twice: for the SIMD loops, and for the plain ones. */
export function onBothLoops(declare: () => void) {
  describe.each(Object.entries({ SIMD: simd, plain: {} }))("%s loops", (_, loops) => {
    beforeAll(() => void (current = loops));
    afterAll(() => void (current = simd));
    current = loops;
    declare();
    current = simd;
  });
}
