import { createAudio } from "bankroll";
import { buildDeck } from "./deck.js";
import { Events, Parameters, States, Switches } from "./sound/index.js";

const HULL = 3;

const element = (id: string): HTMLInputElement => document.getElementById(id) as HTMLInputElement;
const [rock, engine, throttle, large] = ["rock", "engine", "throttle", "large"].map(element);

const audio = await createAudio();
// Optional: a post loads what it needs, but a shot should not wait for that.
await audio.load(Events.weapon_fire, Events.hull_hit);
const ship = audio.emitter();
buildDeck(audio);

let flight: Animation | undefined;
let score = 0;
let hull = HULL;

function show(): void {
  element("status").textContent = `Score ${score}. Hull ${hull} of ${HULL}.`;
  engine.textContent = flight ? "Stop engine" : "Start engine";
  rock.hidden = !flight;
}

function nextRock(): void {
  flight?.cancel();
  rock.style.left = `${Math.random() * 90}%`;
  flight = rock.animate({ top: ["-20%", "100%"] }, 4000 - 3000 * throttle.valueAsNumber);
  flight.onfinish = hit;
  show();
}

function hit(): void {
  ship.post(Events.hull_hit);
  if (--hull === 0) return stopEngine();
  audio.setState(hull === 1 ? States.alert.red : States.alert.yellow);
  ship.post(Events.alarm_sound);
  nextRock();
}

function startEngine(): void {
  score = 0;
  hull = HULL;
  ship.post(Events.engine_start);
  nextRock();
}

function stopEngine(): void {
  ship.post(Events.engine_stop);
  flight?.cancel();
  flight = undefined;
  show();
}

engine.onclick = () => (flight ? stopEngine() : startEngine());
element("fire").onclick = () => ship.post(Events.weapon_fire);
rock.onclick = () => {
  ship.post(Events.weapon_fire);
  score++;
  nextRock();
};
throttle.oninput = () => ship.setParameter(Parameters.throttle, throttle.valueAsNumber);
large.onchange = () => {
  ship.setSwitch(large.checked ? Switches.ship_size.large : Switches.ship_size.small);
  audio.post(Events.ui_click);
};
show();
