import { join } from "node:path";
import { at, onMusic } from "bankroll";
import { stateGroup, stateValue, switchGroup, switchValue } from "bankroll/v2";
import { expect, test } from "vitest";
import { readTitle } from "../../compiler/read/index.ts";
import { staged } from "../support/compiled.ts";
import { largestError } from "../support/measure.ts";
import { scratchFolder, succeed } from "../support/package.ts";
import { readFloatWav } from "../support/wav-file.ts";
import { banksOf, readObjects, sets } from "./bank-sets.ts";

const RATE = 8000;
/** The first route plays across its loop point, and the others through their transition. */
const [FIRST_SECONDS, LATER_SECONDS] = [100, 10];
const FRAME = 1 / RATE;

function musicOf(set: string) {
  const { events, nodes } = readObjects(set);
  const played = [...events.values()].flatMap(({ id, actions }) =>
    actions.flatMap((action) => {
      const node = action.kind === "play" && nodes.get(action.node);
      return node && node.kind.startsWith("music") ? [{ id, node }] : [];
    }),
  );
  // One event for each piece of music.
  return [...new Map(played.map((entry) => [entry.node.id, entry])).values()];
}

/** For each segment or playlist under a node, the group values that lead to it and its length. */
function routesOf(nodes, node, values: object[] = []): { values: any[]; seconds: number }[] {
  if (node?.kind === "musicSwitch") {
    return node.tree.paths.flatMap((path) => {
      const own = node.tree.groups.map((group, index) => ({ group, id: path.keys[index] }));
      return routesOf(nodes, nodes.get(path.node), [...values, ...own]);
    });
  }
  const segments =
    node?.kind === "musicPlaylist" ? node.children.map((id) => nodes.get(id)) : [node];
  const seconds = segments.reduce((total, segment) => total + (segment?.duration ?? 0), 2);
  return node ? [{ values, seconds }] : [];
}

test.each(sets.filter((set) => musicOf(set).length))(
  "the music of %s keeps its beat across loops and transitions",
  async (set) => {
    const input = [banksOf(set)];
    const { nodes } = (await readTitle(input)).title;
    const music = musicOf(set);
    const title = await staged(input, { events: new Set(music.map(({ id }) => id)) });
    let entries = 0;

    for (const { id, node } of music) {
      const audio = title.start({ sampleRate: RATE });
      const playing = audio.post(Object.values<any>(title.Events).find((event) => event.id === id));
      let seconds = 0;
      for (const route of routesOf(nodes, node)) {
        at(audio, seconds + 0.1, () => {
          for (const { group, id: value } of route.values) {
            if (group.kind === "state") audio.setState(stateValue(stateGroup(group), value));
            else audio.setSwitch(switchValue(switchGroup(group), value));
          }
        });
        seconds += Math.min(route.seconds, seconds ? LATER_SECONDS : FIRST_SECONDS);
      }
      const log: any[] = [];
      const note = (type: string) => (event) =>
        event.music === node.id && log.push({ type, ...event });
      onMusic(
        playing,
        {
          beat: note("beat"),
          entry: note("entry"),
          exit: note("exit"),
          syncPoint: note("syncPoint"),
        },
        { lead: 0 },
      );
      for (let done = 0; done < seconds; done += 10) await audio.step(10);
      expect(audio.diagnostics).toEqual([]);

      for (const [index, event] of log.entries()) {
        const previous = log[index - 1];
        const switched = log.some(({ type, time }) => type === "syncPoint" && time === event.time);
        if (event.type === "entry") entries++;
        if (!previous || switched || previous.type === "syncPoint") continue;
        const gap = event.time - previous.time;
        if (event.type === "entry") expect([previous.type, gap]).toEqual(["exit", 0]);
        if (event.type !== "beat") continue;
        // A segment's first beat falls on its entry cue, and each of the others a beat later.
        const expected = previous.type === "entry" ? 0 : event.beatDuration;
        expect(Math.abs(gap - expected)).toBeLessThan(1.5 * FRAME);
      }
    }
    expect(entries).toBeGreaterThan(0);
  },
);

const folder = scratchFolder();

test("the drums of sfml-154 come round every 6.4 s, over their own post-exit", async () => {
  const banks = "../shared/corpus/sfml-154/banks";
  succeed("extract", banks, "--out", folder);
  const [drums] = readFloatWav(join(folder, "289515245.wav")).channels;
  const title = await staged([banks]);
  // The drums' own rate. At the default GameSpeed the other two layers are silent.
  const audio = title.start({ sampleRate: 44_100 });
  audio.post(title.Events.PlayLayered);
  await audio.flush();
  const [left] = await audio.step(20);

  // The designer's curves on the track, the segment and the playlist, at that speed.
  const gain = 10 ** ((0.161 + 0.161 + 0.115) / 20);
  const passes = [0, 1, 2, 3].map((pass) => pass * 282_240);
  const expected = (frame) =>
    gain * passes.reduce((sum, start) => sum + (drums[frame - start] ?? 0), 0);
  expect(largestError(left, expected)).toBeLessThan(2e-4);
});
