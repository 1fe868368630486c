import { createRoom, getAuxSends, setBusVolume, setListenerOrientation, stop } from "bankroll";
import { describe, expect, test } from "vitest";
import { roomVerb } from "../../../support/bank-writer/index.ts";
import { centred, level, near, settled } from "../../../support/positioned.ts";
import { box, gainOf, house, houseTitle, largestStep, positioning, walked } from "./house.ts";

const title = await houseTitle({
  events: { hum: { ...level(1), positioning }, air: level(0.5, 0.25) },
});
const { hall, cellar } = title.Buses;
const heard = (audio) => settled(audio, 0.4);
const gain = async (audio) => gainOf(await heard(audio));
const instancesOf = (audio, { id }) =>
  audio.engine.mixer.buses.filter(({ record }) => record.id === id);

describe("a room's reverb", () => {
  test("takes the sounds in it, at its level, and follows its bus's fader", async () => {
    const { audio, play } = house(title, { west: { bus: hall, level: 0.5 } });
    play("flat", -8, 0, 0);
    expect(await heard(audio)).toEqual(centred(0.25));
    setBusVolume(audio, hall, 0.5);
    expect(await heard(audio)).toEqual(centred(0.125));
  });

  test("crosses to the next room's at constant power", async () => {
    const { audio, play } = house(title, { west: { bus: hall }, east: { bus: cellar } });
    const emitter = play("flat", -0.25, 0, 0);
    const sends = await getAuxSends(emitter);
    expect(sends.map(({ bus }) => bus)).toEqual([hall, cellar]);
    expect(sends.map(({ level: sent }) => sent)).toEqual(near(Math.sqrt(0.75), 0.5));
    await audio.dispose();
  });

  test.each([1, 0.5, 0])("comes from a door that is %d open", async (open) => {
    const { audio, play } = house(title, { east: { bus: hall }, open });
    play("wet", 6, 0, 0);
    expect(await heard(audio)).toEqual(near(0, 0.5 * 0.9 * open));
    setListenerOrientation(audio, 0, 0, 1);
    expect(await heard(audio)).toEqual(near(0.5 * 0.9 * open, 0));
  });

  test("bends only from the door's normal", async () => {
    const { audio, play } = house(title, { east: { bus: hall }, listener: [-3, 0, 4] });
    play("wet", 4, 0, 4);
    const { length } = walked([4, 4], [0, 1], [-3, 4]);
    expect(await gain(audio)).toBeCloseTo(0.5 * (1 - length / 100) * (1 - 45 / 180), 3);
  });

  test("opens out round a listener who walks in", async () => {
    const { audio, play, walkTo } = house(title, { east: { bus: hall } });
    play("flat", 6, 0, 0);
    const sides = [];
    for (const x of [-4, -0.5, -0.25, -0.0001, 3]) {
      walkTo(x, 0, 0);
      sides.push(await settled(audio));
    }
    const balances = sides.map(([left, right]) => left / right);
    expect(balances).toEqual(balances.toSorted((a, b) => a - b));
    // Both of the bus's channels hold the same level here, and add up in one speaker.
    expect(sides[0]).toEqual(near(0, 2 * 0.5 * Math.SQRT1_2));
    expect(sides.slice(-2)).toEqual([centred(0.5), centred(0.5)]);
  });

  test("is excited from next door, by the share of its surface that is open", async () => {
    const { audio, play } = house(title, { west: { bus: hall } });
    play("wet", 6, 0, 0);
    expect(await gain(audio)).toBeCloseTo(0.5 * 0.9 * Math.sqrt(4 / 360), 4);
  });

  test("feeds the listener's room, if its bus uses game-defined sends, either way round", async () => {
    const coupled = await houseTitle({
      buses: [{ name: "hall", kind: "auxBus", usesGameSends: true, gameSendVolume: -20 }],
    });
    const room = { bus: coupled.Buses.hall };
    const { audio, play, walkTo } = house(coupled, { west: room, east: room });
    const emitter = play("wet", 6, 0, 0);
    const expected = 0.45 * (1 + 0.1 + Math.sqrt(4 / 360));
    expect(await heard(audio)).toEqual(near(0, expected));
    walkTo(4, 0, 0);
    emitter.setPosition(-6, 0, 0);
    expect(await heard(audio)).toEqual(near(expected, 0));
  });

  test("is not attenuated again by 3D on its bus", async () => {
    const placed = await houseTitle({ buses: [{ name: "hall", kind: "auxBus", positioning }] });
    const { audio, play } = house(placed, { east: { bus: placed.Buses.hall } });
    play("wet", 6, 0, 0);
    expect(await heard(audio)).toEqual(near(0, 0.45));
  });

  test("is not made while it cannot be heard, and is freed after", async () => {
    const { audio, play, door } = house(title, { east: { bus: hall }, open: 0 });
    play("wet", 6, 0, 0);
    await heard(audio);
    expect(instancesOf(audio, hall)).toHaveLength(0);
    door.setOpen(1);
    expect(await heard(audio)).toEqual(near(0, 0.45));
    door.setOpen(0);
    await audio.step(22);
    expect(instancesOf(audio, hall)).toHaveLength(0);
    door.setOpen(1);
    expect(await heard(audio)).toEqual(near(0, 0.45));
  });

  test("rings out after its room has gone, and is then freed at once", async () => {
    const effects = [roomVerb(-96, 0)];
    const ringing = await houseTitle({ buses: [{ name: "hall", kind: "auxBus", effects }] });
    const { hall: bus } = ringing.Buses;
    async function tailAfter(leave) {
      const { audio, rooms, play } = house(ringing, { west: { bus } });
      const emitter = play("flat", -8, 0, 0);
      await audio.step(0.2);
      stop(emitter);
      leave(rooms[0]);
      await audio.step(0.2);
      const [instance] = instancesOf(audio, bus);
      const left = (instance.ringsUntil - audio.engine.now) / audio.engine.sampleRate;
      expect(left).toBeGreaterThan(0.1);
      await audio.step(left - 0.01);
      expect(instancesOf(audio, bus)).toEqual([instance]);
      await audio.step(0.06);
      return instancesOf(audio, bus).length;
    }
    expect(await tailAfter((room) => room.dispose())).toBe(0);
    expect(await tailAfter(() => {})).toBe(1);
  });

  test("does not pile up when rooms are replaced quickly under a sound", async () => {
    const audio = title.start();
    audio.emitter().post(title.Events.flat);
    for (let turn = 0; turn < 40; turn++) {
      const room = createRoom(audio, box(0, 0), { bus: hall });
      await audio.step(0.1);
      expect(instancesOf(audio, hall).length).toBeOneOf([1, 2]);
      room.dispose();
    }
    await audio.step(0.2);
    expect(instancesOf(audio, hall)).toEqual([]);
  });
});

describe("a room tone", () => {
  test("is all round inside, and is attenuated from the door outside", async () => {
    const { audio, walkTo, door } = house(title, {
      east: { tone: title.Events.hum },
      listener: [7, 0, 3],
    });
    expect(await heard(audio)).toEqual(centred(1));
    walkTo(-8, 0, 0);
    expect(await heard(audio)).toEqual(near(0, 0.92));
    walkTo(-3, 0, 4);
    expect(await gain(audio)).toBeCloseTo((1 - Math.hypot(3, 3) / 100) * 0.75, 3);
    door.setOpen(0);
    expect(await gain(audio)).toBe(0);
  });

  test("comes through thin walls from the nearest of them", async () => {
    const audio = title.start();
    createRoom(audio, box(25, 0), { tone: title.Events.hum, transmissionLoss: 0.5 });
    expect(await heard(audio)).toEqual(near(0, 0.4));
  });

  test("in 2D is unchanged inside, and keeps to its room", async () => {
    const { audio, walkTo, door } = house(title, {
      east: { tone: title.Events.air },
      listener: [7, 0, 3],
    });
    expect(await heard(audio)).toEqual(near(0.5, 0.25));
    walkTo(-0.0001, 0, 0);
    expect(await heard(audio)).toEqual(near(0.5, 0.25));
    walkTo(-8, 0, 0);
    const subtended = Math.atan(Math.sqrt(4 / Math.PI) / 8) / (Math.PI / 2);
    expect(await heard(audio)).toEqual(near(0, 0.75 * subtended));
    door.setOpen(0);
    expect(await gain(audio)).toBe(0);
  });

  test("fades out with its room, and grows no louder for the loss of the walls", async () => {
    const { audio, rooms } = house(title, { east: { tone: title.Events.hum }, open: 0.5 });
    await heard(audio);
    rooms[1].dispose();
    const [, right] = await audio.step(0.2);
    expect(Math.max(...right)).toBeLessThan(0.481);
    expect(largestStep(right)).toBeLessThan(0.002);
    expect(audio.engine.voices).toEqual([]);
  });
});
