/** Lehmer's generator, with the seed spread out so that neighbours differ from the first draw. */
export function randomFrom(seed: number) {
  let state = (Math.imul(seed, 0x9e3779b1) >>> 2) + 1;
  const below = (limit: number) => (state = (state * 48_271) % 2_147_483_647) % limit;
  return { below, pick: (items) => items[below(items.length)] };
}

export type Random = ReturnType<typeof randomFrom>;
