// A level of 100 rooms and 200 portals, in which the listener and 500 sounding emitters all move.
import { createPortal, createRoom, enableSimd, setListenerPosition } from "bankroll";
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
const WARM_UP_ROUNDS = 3;

/** The sound reaches every room, and its reverb bus has no effect, whose cost is its own. */
export const levelTitle = (): TitleSpec => ({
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

/** Returns a function that plays two seconds, and gives the mean milliseconds of a frame. */
export async function walkerOf(title, hasRooms: boolean) {
  const audio = title.start({ continuousVoices: EMITTERS });
  enableSimd(audio);
  if (hasRooms) buildLevel(audio, title.Buses.reverb);
  const emitters = Array.from({ length: EMITTERS }, () => audio.emitter());
  for (const emitter of emitters) emitter.post(title.Events.hum);
  await audio.flush();
  const wave = (phase: number) => 45 + 49 * Math.sin(phase);
  let frame = 0;

  return async () => {
    const times = { placing: 0, whole: 0 };
    for (const end = frame + FRAMES; frame < end; frame++) {
      const phase = frame / 600;
      const start = performance.now();
      setListenerPosition(audio, wave(phase) / 2 + 22, 0, wave(1.3 * phase) / 2 + 22);
      for (let index = 0; index < EMITTERS; index++) {
        emitters[index].setPosition(wave(index + phase), 0.5, wave(index * 2.4 + phase));
      }
      await audio.session.echo();
      renderBlocks(audio, 1);
      const placed = performance.now();
      const more = Math.ceil((frame + 1) * BLOCKS_A_FRAME) - Math.ceil(frame * BLOCKS_A_FRAME) - 1;
      renderBlocks(audio, more);
      const rest = performance.now() - placed;
      // Paths, sends, curves and panning are what the first block does beyond the others.
      times.placing += (placed - start - rest / more) / FRAMES;
      times.whole += (placed - start + rest) / FRAMES;
    }
    return times;
  };
}

export async function rooms({ folder, rounds }: Settings) {
  const title = await headlessTitle(folder, levelTitle());
  const sides = { walled: await walkerOf(title, true), open: await walkerOf(title, false) };
  await interleaved(WARM_UP_ROUNDS, sides);
  const results = await interleaved(rounds, sides);
  const [walled, open] = [results.walled, results.open].map((times) => ({
    placing: times.map(({ placing }) => placing),
    whole: times.map(({ whole }) => whole),
  }));
  return [
    against(
      1,
      0.5,
      figure("100 rooms, 500 emitters: calls, paths and levels", "ms/frame", walled.placing),
    ),
    figure("the same with no rooms", "ms/frame", open.placing),
    figure("with the mixing of all 500 voices", "ms/frame", walled.whole),
    ratio("with rooms ÷ with none, mixing included", walled.whole, open.whole),
  ];
}
