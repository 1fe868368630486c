import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { apiListing } from "./api-listing.ts";

test("the public API is as listed", () => {
  const listed = readFileSync(new URL("api.txt", import.meta.url), "utf8");
  const remedy = "If the change is meant, run `npx tsx tests/compatibility/refresh.ts api`";
  expect(apiListing(), remedy).toBe(listed);
});
