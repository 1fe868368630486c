import * as bankroll from "bankroll";
import type { Random } from "./random.ts";

/** How many of each there are at once. */
const MOST = { rooms: 3, portals: 3, zones: 2, listeners: 2 };

/** Rooms, portals, zones and listeners that come and go round a game's emitters. */
export function createWorld(audio, { Events, Buses }, { below, pick }: Random) {
  const held: Record<string, any[]> = { rooms: [], portals: [], zones: [], listeners: [] };
  const place = (): [number, number, number] => [below(40) - 20, 0, below(10)];
  const box = (side: number) => ({ centre: place(), size: [side, side, side] as const });
  const someListeners = () => [audio, ...held.listeners].filter(() => below(3));

  /** Any of them may go, so that a portal outlives its room. */
  function add(kind: keyof typeof MOST, made: object) {
    if (held[kind].push(made) > MOST[kind]) held[kind].splice(below(MOST[kind]), 1)[0].dispose();
  }
  function addPortal() {
    const [first, second] = held.rooms.slice(below(MOST.rooms));
    if (first) add("portals", bankroll.createPortal(audio, box(4), { between: [first, second] }));
  }
  const room = () => ({ bus: Buses.hall, tone: pick([undefined, Events.engine]) });

  const changes: ((emitter) => unknown)[] = [
    () => add("rooms", bankroll.createRoom(audio, box(24), room())),
    addPortal,
    () => pick(held.portals)?.setOpen(below(3) / 2, pick([0, 0.05])),
    () => add("zones", bankroll.createReverbZone(audio, box(30), { bus: Buses.hall, blend: 5 })),
    (emitter) => bankroll.fillShape(emitter, { centre: place(), radius: below(8) }),
    () => add("listeners", bankroll.createListener(audio)),
    () => bankroll.setListenerPosition(pick([audio, ...held.listeners]), ...place()),
    () => bankroll.setDefaultListeners(audio, [audio, ...held.listeners.slice(below(3))]),
    (emitter) => bankroll.setListeners(emitter, someListeners()),
    (emitter) => bankroll.setDistanceProbe(pick([audio, ...held.listeners]), emitter),
  ];

  return {
    change: (emitter) => pick(changes)(emitter),
    clear() {
      for (const list of Object.values(held)) for (const one of list.splice(0)) one.dispose();
    },
  };
}
