import { expect, test } from "vitest";
import { staged } from "../support/compiled.ts";
import { banksOf, generatedSets } from "./bank-sets.ts";

/** The lowest rate that bounds allow for, which also makes this quick. */
const sampleRate = 22_050;

test.each(generatedSets)("every bounded event of %s ends within its bound", async (set) => {
  const { program, Events, start } = await staged([banksOf(set)]);
  const records = new Map(Object.values(Events).map((event: any) => [event.id, event]));
  const late: string[] = [];
  for (const { id, name, duration } of program.events) {
    if (duration === null) continue;
    const audio = start({ sampleRate });
    audio.post(records.get(id));
    await audio.flush();
    await audio.finish(duration + 4 / sampleRate);
    if (audio.engine.events.length) late.push(name);
  }
  expect(late).toEqual([]);
});
