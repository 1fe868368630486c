import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { awkwardTitle } from "../support/awkward-title.ts";
import { saveFiles, writeTitle } from "../support/bank-writer/index.ts";
import { everyFeature } from "../support/bank-writer/every-feature.ts";
import { gameFolder, STARSHIP, succeed, writeEntry } from "../support/package.ts";
import { typeErrors } from "../support/tsc.ts";

const folder = gameFolder();
const PRELUDE = `import { createAudio } from "bankroll";
  import { Banks, Events, Parameters, States, Switches } from "./starship/index.js";
  const audio = await createAudio({ mediaUrl: "/audio/" });
  const ship = audio.emitter();\n`;

beforeAll(() => {
  succeed("compile", STARSHIP, "--out", join(folder, "starship"));
  for (const [name, spec] of Object.entries({ awkward: awkwardTitle, every: everyFeature })) {
    saveFiles(writeTitle(spec), join(folder, `${name}-banks`));
    succeed("compile", join(folder, `${name}-banks`), "--out", join(folder, name));
  }
});

test.each(["bundler", "nodenext"] as const)(
  "generated code and the package pass under %s",
  (resolution) => {
    const game = writeEntry(
      folder,
      "game",
      `${PRELUDE}
     await audio.load(Events.weapon_fire, Banks.Ship);
     audio.setState(States.alert.red);
     ship.setPosition(0, 0, -20);
     ship.setSwitch(Switches.ship_size.large);
     ship.setParameter(Parameters.weapon_intensity, 0.8);
     await ship.post(Events.weapon_fire).ended;
     export * as node from "bankroll/node";
     export * as compiler from "bankroll/compiler";`,
    );
    const generated = ["starship", "awkward", "every"].flatMap((title) =>
      readdirSync(join(folder, title))
        .filter((file) => file.endsWith(".ts"))
        .map((file) => join(title, file)),
    );
    expect(typeErrors(folder, [game, ...generated], resolution)).toEqual([]);
  },
);

test("mistakes are type errors", () => {
  const mistakes = [
    "ship.post(Events.weapon_fier);",
    "ship.setSwitch(States.alert.red);",
    "ship.post(Switches.ship_size.large);",
    "audio.setState(Switches.ship_size.large);",
    "ship.setParameter(Events.weapon_fire, 1);",
    "ship.setSwitch(Switches.ship_size.huge);",
  ];
  const game = writeEntry(folder, "mistakes", PRELUDE + mistakes.join("\n"));
  const lines = readFileSync(game, "utf8").split("\n");
  const flagged = typeErrors(folder, [game]).map((error) => lines[+/\((\d+),/.exec(error)![1] - 1]);
  expect(flagged).toEqual(mistakes);
});
