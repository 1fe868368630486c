import { expect, test } from "vitest";
import { fuzz } from "./fuzz.ts";

test("damaged input is played or refused, within the caps", async () => {
  const { accepted, refused, faults } = await fuzz({ seed: 0, cases: 45, play: true });
  expect(faults).toEqual([]);
  expect(Math.min(accepted, refused)).toBeGreaterThan(5);
});
