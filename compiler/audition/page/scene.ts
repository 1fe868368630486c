import { computed, signal } from "@preact/signals";
import { doorwayOf, type DoorPlan, type Point, type RoomPlan } from "./floor-plan.ts";

/** What the page has set on one emitter. Records are keyed by ID. */
export class EmitterPlan {
  readonly number: number;
  readonly position = signal<Point>({ right: 0, ahead: 0 });
  /** Degrees by which it is turned away from the listener, clockwise. */
  readonly turn = signal(0);
  readonly obstruction = signal(0);
  readonly occlusion = signal(0);
  readonly sends = signal<Record<number, number>>({});
  /** As the page, an event or a parameter last set them. 0 is not set. */
  readonly switches = signal<Record<number, number>>({});
  /** Its own values, which hide the global ones. */
  readonly parameters = signal<Record<number, number>>({});
  /** In radians, clockwise from straight ahead. */
  readonly heading = computed(() => {
    const { right, ahead } = this.position.value;
    const towardsListener = right || ahead ? Math.atan2(-right, -ahead) : Math.PI;
    return towardsListener + (this.turn.value * Math.PI) / 180;
  });

  constructor(number: number) {
    this.number = number;
  }
}

export const emitters = signal([new EmitterPlan(1)]);
export const chosenNumber = signal(1);
/** The one that events are posted on, and that the controls show. */
export const emitter = computed(
  () => emitters.value.find(({ number }) => number === chosenNumber.value) ?? emitters.value[0],
);
/** Parameters are set on the chosen emitter, and not globally. */
export const parametersAreOwn = signal(false);

export const rooms = signal<RoomPlan[]>([]);
export const doors = signal<DoorPlan[]>([]);
/** How far each door is open, in percent, by its number. It is kept apart, as it moves no wall. */
export const openings = signal<Record<number, number>>({});
export const doorways = computed(() =>
  rooms.value.length ? doors.value.map((door) => doorwayOf(door, rooms.value)) : [],
);

export function replaced<Item extends { number: number }>(items: Item[], next: Item): Item[] {
  return items.map((item) => (item.number === next.number ? next : item));
}

export function clearScene(): void {
  emitters.value = [new EmitterPlan(1)];
  parametersAreOwn.value = false;
  rooms.value = [];
  doors.value = [];
  openings.value = {};
}
