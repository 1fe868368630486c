import { join } from "node:path";
import { expect, test } from "vitest";
import { saveFiles, writeTitle } from "../support/bank-writer/index.ts";
import { gameFolder, succeed, writeEntry } from "../support/package.ts";
import { level } from "../support/timeline.ts";
import { typeErrors } from "../support/tsc.ts";

const folder = gameFolder();

test("a dialogue's groups and values are checked by TypeScript", () => {
  const banks = writeTitle({
    nodes: [level("line", 0.5, 100)],
    events: { plain: "line" },
    dialogueEvents: {
      greet: { groups: ["who", "the mood"], paths: { "guard/calm": "line", "hero/2nd": "line" } },
      part: { groups: ["time"], paths: { night: "line" } },
    },
  });
  succeed("compile", saveFiles(banks, join(folder, "banks")), "--out", join(folder, "title"));
  const game = writeEntry(
    folder,
    "game",
    `import { createAudio, speak } from "bankroll";
     import { Dialogues, Events } from "./title/index.js";
     const audio = await createAudio();
     speak(audio, Dialogues.greet, { who: "guard", "the mood": "2nd" });
     speak(audio, Dialogues.greet, { who: "hero" }, { after: audio.post(Dialogues.part) });
     speak(audio, Dialogues.greet);
     // @ts-expect-error
     speak(audio, Dialogues.greet, { who: "calm" });
     // @ts-expect-error
     speak(audio, Dialogues.greet, { time: "night" });
     // @ts-expect-error
     speak(audio, Events.plain);`,
  );
  expect(typeErrors(folder, [game])).toEqual([]);
});
