import { createAudio } from "bankroll";
import { Events, Switches } from "./sound/index.js";

const element = (id: string): HTMLInputElement => document.getElementById(id) as HTMLInputElement;

const audio = await createAudio();
// Optional: a post loads what it needs, but a step should not wait for that.
await audio.load(Events.footstep);
const feet = audio.emitter();

for (const surface of ["wood", "stone"] as const) {
  element(surface).onclick = () => {
    feet.setSwitch(Switches.surface[surface]);
    feet.post(Events.footstep);
  };
}

const music = element("music");
music.onchange = () => audio.post(music.checked ? Events.music_start : Events.music_stop);
element("controls").disabled = false;
