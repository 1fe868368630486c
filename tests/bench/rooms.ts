// A level of 100 rooms and 200 portals, in which the listener and 500 sounding emitters all move.
import {
  createPortal,
  createRoom,
  pause,
  setListenerOrientation,
  setListenerPosition,
} from "bankroll";
import { echo } from "../../runtime-kernel/host/echo.ts";
import type { TitleSpec } from "../support/bank-writer/index.ts";
import { MEDIA_RATE, samplesOf } from "./crowd.ts";
import { renderBlocks } from "./engine.ts";
import { against, figure, interleaved, ratio, type Settings } from "./figures.ts";
import { headlessTitle } from "./game.ts";

const SIDE = 10;
const ROOM = 10;
const PORTALS = 200;
const EMITTERS = 500;
const FRAMES = 120;
const BLOCKS_A_FRAME = 48_000 / 128 / 60;
const WARM_UP_ROUNDS = 8;

/** The sound reaches every room, and its reverb bus has no effect, whose cost is its own. */
const levelTitle = (): TitleSpec => ({
  settings: { maxVoices: 10_000 },
  buses: [{ name: "reverb", kind: "auxBus" }],
  attenuations: {
    range: {
      curves: {
        dryVolume: [
          [0, 0],
          [200, -Infinity],
        ],
      },
    },
  },
  events: {
    hum: {
      samples: samplesOf(0),
      sampleRate: MEDIA_RATE,
      loops: 0,
      volume: -30,
      usesGameSends: true,
      positioning: {
        listenerRelative: true,
        spatialisation: "position",
        attenuationEnabled: true,
        attenuation: "range",
      },
    },
  },
});

/** A square of rooms with a door in each of its 180 inner walls, and a second in some. */
function buildLevel(audio, bus) {
  const centreOf = (index: number) =>
    [index % SIDE, 0, Math.floor(index / SIDE)].map((at) => at * ROOM);
  const rooms = Array.from({ length: SIDE * SIDE }, (_, index) =>
    createRoom(audio, { centre: centreOf(index) as never, size: [ROOM, 4, ROOM] }, { bus }),
  );
  const walls = rooms.flatMap((_, index) => [
    ...(index % SIDE < SIDE - 1 ? [[index, index + 1, 0]] : []),
    ...(index + SIDE < rooms.length ? [[index, index + SIDE, 2]] : []),
  ]);
  for (let door = 0; door < PORTALS; door++) {
    const isSecond = door >= walls.length;
    const [first, second, axis] = walls[isSecond ? (door * 9) % walls.length : door];
    const [centre, size] = [centreOf(first), [1.5, 2, 1.5]] as any[];
    centre[axis] += ROOM / 2;
    centre[2 - axis] += isSecond ? 4 : 2 * Math.sin(door);
    size[axis] = 1;
    createPortal(audio, { centre, size }, { between: [rooms[first], rooms[second]] });
  }
}

/** Both threads' work is done on this one, and others on the machine do not count. */
function cpuMilliseconds() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

/** Returns a function that plays two seconds, and gives the mean milliseconds of a frame. */
async function walkerOf(title, { hasRooms = true, moves = true, mixes = false }) {
  const audio = title.start({ continuousVoices: EMITTERS });
  if (hasRooms) buildLevel(audio, title.Buses.reverb);
  const emitters = Array.from({ length: EMITTERS }, () => audio.emitter());
  for (const emitter of emitters) emitter.post(title.Events.hum);
  await audio.flush();
  await audio.step(0.01);
  // A paused voice has its paths, sends and levels worked out like any other, and makes no samples.
  if (!mixes) pause(audio);
  const wave = (phase: number) => 45 + 49 * Math.sin(phase);
  let frame = 0;

  // Working out where things go is the game's own cost, so it is done before the clock starts.
  const places = new Float64Array(2 * EMITTERS * FRAMES);
  function plan() {
    for (let at = 0; moves && at < places.length; at += 2) {
      const index = (at / 2) % EMITTERS;
      const phase = (frame + Math.floor(at / 2 / EMITTERS)) / 600;
      places[at] = wave(index + phase);
      places[at + 1] = wave(index * 2.4 + phase);
    }
  }
  function move() {
    const phase = frame / 600;
    setListenerPosition(audio, wave(phase) / 2 + 22, 0, wave(1.3 * phase) / 2 + 22);
    setListenerOrientation(audio, Math.sin(10 * phase), 0, Math.cos(10 * phase));
    for (let index = 0, at = 2 * EMITTERS * (frame % FRAMES); index < EMITTERS; index++, at += 2) {
      emitters[index].setPosition(places[at], 0.5, places[at + 1]);
    }
  }
  return async () => {
    plan();
    const start = cpuMilliseconds();
    for (const end = frame + FRAMES; frame < end; frame++) {
      if (moves) move();
      await echo(audio.session);
      const blocks = Math.ceil((frame + 1) * BLOCKS_A_FRAME) - Math.ceil(frame * BLOCKS_A_FRAME);
      renderBlocks(audio, blocks);
    }
    return (cpuMilliseconds() - start) / FRAMES;
  };
}

export async function rooms({ folder, rounds }: Settings) {
  const title = await headlessTitle(folder, levelTitle());
  const sides = {
    walled: await walkerOf(title, {}),
    open: await walkerOf(title, { hasRooms: false }),
    idle: await walkerOf(title, { hasRooms: false, moves: false }),
    mixed: await walkerOf(title, { mixes: true }),
  };
  await interleaved(WARM_UP_ROUNDS, { ...sides, mixed: () => 0 });
  const { idle, mixed, ...moving } = await interleaved(rounds, sides);
  // The engine goes through its voices in each block, whether or not anything has moved.
  const [walled, open] = [moving.walled, moving.open].map((times) =>
    times.map((time, round) => time - idle[round]),
  );
  return [
    against(1, 0.5, figure("100 rooms, 500 emitters: calls, paths and levels", "ms/frame", walled)),
    figure("the same with no rooms", "ms/frame", open),
    ratio("with rooms ÷ with none", walled, open),
    figure("left out of both: 500 still voices' upkeep", "ms/frame", idle),
    figure("with rooms, upkeep and every voice's samples", "ms/frame", mixed),
  ];
}
