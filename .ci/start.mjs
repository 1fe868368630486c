// `npm start`: runs the given command, or with none, compiles and renders the demo title.
import { spawnSync } from "node:child_process";
import "./ready.mjs";

const DEMO = "templates/starter/banks";

function bankroll(words, cwd) {
  const main = `${process.cwd()}/dist/compiler/cli/main.js`;
  const { status } = spawnSync(process.execPath, [main, ...words], { stdio: "inherit", cwd });
  if (status !== 0) process.exit(status ?? 1);
}

const words = process.argv.slice(2);
// npm runs scripts from the package's root, but paths were typed from where the user stands.
if (words.length) bankroll(words, process.env.INIT_CWD);
else {
  bankroll(["compile", DEMO, "--out", "generated/starship"]);
  bankroll(["render", DEMO, "weapon_fire", "--out", "out/weapon_fire.wav"]);
  console.log(`Hear it in a browser: npm start -- audition ${DEMO}`);
}
