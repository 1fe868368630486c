import {
  createListener,
  createReverbZone,
  setDefaultListeners,
  setListenerPosition,
  setListeners,
} from "bankroll";
import { expect, test } from "vitest";
import { level, near, settled } from "../../../support/positioned.ts";
import { box, house, houseTitle, positioning } from "./house.ts";

const title = await houseTitle({
  buses: [
    { name: "hall", kind: "auxBus" },
    { name: "carrier", positioning, usesGameSends: true, outputBusVolume: -200 },
    { name: "speaker", positioning },
  ],
  events: {
    carried: { ...level(0.5, 0), positioning: { listenerRelative: false }, outputBus: "carrier" },
    spoken: { ...level(0.5, 0), positioning: { listenerRelative: false }, outputBus: "speaker" },
  },
});
const { hall } = title.Buses;
const heard = (audio) => settled(audio, 0.4);

test.each(["dry", "wet"])("each listener hears a %s sound through its own walls", async (event) => {
  const scale = event === "dry" ? 1 : 0.5;
  const { audio, play, door } = house(title, {
    east: { bus: hall },
    open: 0,
    listener: [-1, 0, 0],
  });
  const inside = createListener(audio);
  setListenerPosition(inside, 9, 0, 0);
  setDefaultListeners(audio, [audio, inside]);
  const emitter = play(event, 1, 0, 0);
  expect(await heard(audio)).toEqual(near(0.92 * scale, 0));
  door.setOpen(0.5, 0);
  expect(await heard(audio)).toEqual(near(0.92 * scale, 0.49 * scale));
  setListeners(emitter, [audio]);
  expect(await heard(audio)).toEqual(near(0, 0.49 * scale));
});

test("a bus that positions its emitter is behind the door too", async () => {
  const { audio, play, door } = house(title);
  play("spoken", 6, 0, 0);
  const [, open] = await heard(audio);
  expect(open).toBeGreaterThan(0.3);
  door.setOpen(0.5, 0);
  expect(await heard(audio)).toEqual(near(0, open / 2));
});

test("and sends to its emitter's zone", async () => {
  const { audio, play } = house(title, { listener: [2, 0, 0] });
  const speaker = play("spoken", 6, 0, 0);
  const [, dry] = await heard(audio);
  speaker.setPosition(500, 0, 0);
  createReverbZone(audio, box(5, 0), { bus: hall, level: 0.5 });
  play("carried", 6, 0, 0);
  expect(await heard(audio)).toEqual(near(0, dry / 2));
});
