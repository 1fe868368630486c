import { createPortal, createRoom, setListenerPosition, type Audio, type Playing } from "bankroll";
import { Buses, Events } from "./sound/index.js";

const SPEED = 4;
/** The plan in index.html is drawn in the same metres, with its y as z. */
const [WIDTH, DEPTH, WALL, DOOR_MIDDLE] = [20, 8, 7, 4];
const KEYS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** Two rooms and a door. Once they are built, the game only moves the listener and the door. */
export function buildDeck(audio: Audio): void {
  const cabin = createRoom(
    audio,
    { centre: [WALL / 2, 0, DEPTH / 2], size: [WALL, 3, DEPTH] },
    { bus: Buses.cabin_reverb, transmissionLoss: 0.85 },
  );
  const hangar = createRoom(
    audio,
    { centre: [(WALL + WIDTH) / 2, 0, DEPTH / 2], size: [WIDTH - WALL, 6, DEPTH] },
    { bus: Buses.hangar_reverb, transmissionLoss: 0.85 },
  );
  const door = createPortal(
    audio,
    { centre: [WALL, 0, DOOR_MIDDLE], size: [1, 2, 2] },
    { between: [cabin, hangar] },
  );
  const beacon = audio.emitter();
  beacon.setPosition(16, 0, 2);

  const element = (id: string): HTMLInputElement => document.getElementById(id) as HTMLInputElement;
  const [plan, you, power, open] = ["deck", "you", "power", "open"].map(element);
  let sounds: Playing[] = [];
  power.onchange = () => {
    for (const sound of sounds) sound.stop(0.2);
    // A tone that always plays can be the room's `tone` option.
    sounds = power.checked
      ? [beacon.post(Events.deck_beacon), cabin.emitter.post(Events.deck_air)]
      : [];
  };
  open.onchange = () => door.setOpen(open.checked ? 1 : 0, 0.6);

  let [x, z] = [3, 6];
  let goal = [x, z];
  plan.onpointerdown = ({ clientX, clientY }) => {
    const { left, top, width, height } = plan.getBoundingClientRect();
    goal = [((clientX - left) / width) * WIDTH, ((clientY - top) / height) * DEPTH];
  };
  plan.onkeydown = (event) => {
    const step = KEYS[event.key];
    if (!step) return;
    event.preventDefault();
    goal = [x + step[0], z + step[1]];
  };

  const isFree = (atX: number, atZ: number): boolean =>
    Math.abs(atX - WIDTH / 2) < WIDTH / 2 - 0.3 &&
    Math.abs(atZ - DEPTH / 2) < DEPTH / 2 - 0.3 &&
    (Math.abs(atX - WALL) > 0.3 || (open.checked && Math.abs(atZ - DOOR_MIDDLE) < 0.8));

  let lastTime = performance.now();
  function walk(time: number): void {
    const [toX, toZ] = [goal[0] - x, goal[1] - z];
    const stride = (SPEED * Math.min(Math.abs(time - lastTime), 50)) / 1000;
    const share = Math.min(stride / Math.hypot(toX, toZ), 1) || 0;
    lastTime = time;
    // Caught in a closing door, you can still step out of it.
    const isCaught = !isFree(x, z);
    if (isCaught || isFree(x + toX * share, z)) x += toX * share;
    if (isFree(x, z + toZ * share)) z += toZ * share;
    you.setAttribute("transform", `translate(${x} ${z})`);
    setListenerPosition(audio, x, 0, z);
    requestAnimationFrame(walk);
  }
  walk(lastTime);
}
