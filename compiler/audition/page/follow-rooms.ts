import { effect } from "@preact/signals";
import * as kernel from "../../../runtime-kernel/host/index.ts";
import { centreOf, sizeOf, type Doorway, type RoomPlan } from "./floor-plan.ts";
import { doorways, openings, rooms } from "./scene.ts";

/** A room cannot be changed, only built again, and each leaves a reverb ringing: a drag builds once. */
const SETTLE_MILLISECONDS = 150;
/** A doorway's depth, over which the rooms blend, as a share of its width. */
const DOOR_DEPTH = 0.25;

function roomBox(room: RoomPlan): kernel.Box {
  const [centre, { right, ahead }] = [centreOf(room), sizeOf(room)];
  return { centre: [centre.right, 0, -centre.ahead], size: [right, Math.min(right, ahead), ahead] };
}

function doorBox({ at, along, width }: Doorway): kernel.Box {
  const depth = width * DOOR_DEPTH;
  return {
    centre: [at.right, 0, -at.ahead],
    size: along === "right" ? [width, width, depth] : [depth, width, width],
  };
}

const openingOf = (number: number): number => (openings.peek()[number] ?? 100) / 100;

/** Keeps an engine's rooms and portals as the pad shows them. Returns the function that ends that. */
export function followRooms(audio: kernel.Audio, buses: kernel.Bus[]): () => void {
  const built = new Map<RoomPlan, kernel.Room>();
  const portals = new Map<number, kernel.Portal>();

  function build(plans: RoomPlan[], ways: Doorway[]): void {
    for (const portal of portals.values()) portal.dispose();
    portals.clear();
    for (const [plan, room] of built) {
      if (plans.includes(plan)) continue;
      room.dispose();
      built.delete(plan);
    }
    for (const plan of plans) {
      if (built.has(plan)) continue;
      const options = {
        bus: buses.find(({ id }) => id === plan.bus),
        transmissionLoss: plan.loss / 100,
      };
      built.set(plan, kernel.createRoom(audio, roomBox(plan), options));
    }
    for (const way of ways) {
      const [first, second] = way.between.map((plan) => built.get(plan)!);
      if (!first) continue;
      const options = { between: [first, second] as const, open: openingOf(way.number) };
      portals.set(way.number, kernel.createPortal(audio, doorBox(way), options));
    }
  }

  const stopBuilding = effect(() => {
    const timer = setTimeout(build, SETTLE_MILLISECONDS, rooms.value, doorways.value);
    return () => clearTimeout(timer);
  });
  const stopOpening = openings.subscribe(() => {
    for (const [number, portal] of portals) portal.setOpen(openingOf(number));
  });
  return () => {
    stopBuilding();
    stopOpening();
  };
}
