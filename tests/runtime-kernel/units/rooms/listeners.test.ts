import {
  createListener,
  createReverbZone,
  setDefaultListeners,
  setListenerOrientation,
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

test("in 5.1, a sound and its room's reverb come from the door behind", async () => {
  const surround = { ...title, start: () => title.start({ channels: "5.1" }) };
  for (const [event, power] of [
    ["dry", 0.81],
    ["wet", 0.2025],
  ] as const) {
    const { audio, play } = house(surround, { east: { bus: hall } });
    setListenerOrientation(audio, -1, 0, 0);
    play(event, 6, 0, 0);
    const [left, right, centre, lfe, ...rear] = await heard(audio);
    expect([left, right, centre, lfe]).toEqual(near(0, 0, 0, 0));
    expect(rear[0]).toBeCloseTo(rear[1], 3);
    expect(rear[0] ** 2 + rear[1] ** 2).toBeGreaterThan(0.99 * power);
  }
});
