import { readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { at, postTrigger } from "bankroll";
import { expect, test } from "vitest";
import { writeTitle } from "../bank-writer/index.ts";
import { staged } from "../compiled.ts";
import { engineHum } from "./sounds.ts";
import { starship } from "./title.ts";

const folder = new URL("../../../templates/starter/banks/", import.meta.url);
const committed = readdirSync(folder).map((name) => ({
  name,
  bytes: readFileSync(new URL(name, folder)),
}));

test("the committed banks are what the script writes", () => {
  const files = writeTitle(starship());
  expect(committed.map(({ name }) => name).sort()).toEqual(Object.keys(files).sort());
  const stale = committed
    .filter(({ name, bytes }) => !bytes.equals(files[name]))
    .map(({ name }) => name);
  expect(stale, "run: npx tsx tests/support/starship/write.ts").toEqual([]);
});

test("the demo title is under 1 MB", () => {
  expect(committed.reduce((total, { bytes }) => total + bytes.length, 0)).toBeLessThan(1_000_000);
});

test("the engine hum bends no more sharply across its seam than within the loop", () => {
  const { samples } = engineHum();
  const at = (frame: number) => samples.at(frame % samples.length)!;
  const bends = Array.from(samples, (sample, frame) =>
    Math.abs(at(frame - 1) - 2 * sample + at(frame + 1)),
  );
  expect(Math.max(bends[0], bends.at(-1)!)).toBeLessThanOrEqual(Math.max(...bends.slice(1, -1)));
});

test("the music goes to battle through its riser, and answers the victory trigger on a beat", async () => {
  const { Events, States, Triggers, start } = await staged([fileURLToPath(folder)]);
  const rendered = async (calls: (audio) => void) => {
    const audio = start();
    audio.post(Events.music_start);
    at(audio, 0.7, () => calls(audio));
    await audio.flush();
    const [left] = await audio.step(3);
    expect(audio.diagnostics).toEqual([]);
    return left;
  };
  const calm = await rendered(() => {});
  for (const call of [
    (audio) => audio.setState(States.alert.red),
    (audio) => postTrigger(audio, Triggers.victory),
  ]) {
    const changed = await rendered(call);
    expect(changed.findIndex((sample, frame) => sample !== calm[frame]) / 48_000).toBeCloseTo(1, 2);
  }
});
