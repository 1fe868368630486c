import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { staged } from "../support/compiled.ts";
import { corpus } from "./bank-sets.ts";

/** The lowest rate that bounds allow for, which also makes this quick. */
const sampleRate = 22_050;

const sets = readdirSync(corpus, { withFileTypes: true })
  .filter((entry) => !entry.isFile())
  .map(({ name }) => name)
  .filter((set) => readdirSync(join(corpus, set)).includes("banks"));

test.each(sets)("every bounded event of %s ends within its bound", async (set) => {
  const { program, Events, start } = await staged([join(corpus, set, "banks")]);
  const records = new Map(Object.values(Events).map((event: any) => [event.id, event]));
  const late: string[] = [];
  for (const { id, name, duration } of program.events) {
    if (duration === null) continue;
    const audio = start({ sampleRate });
    audio.post(records.get(id));
    await audio.flush();
    await audio.finish(duration + 4 / sampleRate);
    if (audio.engine.events.size) late.push(name);
  }
  expect(late).toEqual([]);
});
