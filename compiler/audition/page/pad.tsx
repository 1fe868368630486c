import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { pointBy, sizeOf, type Doorway, type Point, type RoomPlan } from "./floor-plan.ts";
import { number } from "./format.ts";
import { ARROW_LENGTH, GRIP_INSET, gripAt, type Grip } from "./grips.ts";
import { doorways, emitter, emitters, openings, rooms, type EmitterPlan } from "./scene.ts";
import { details } from "./state.ts";

/** In the picture's units, in which the pad runs from -100 to 100. */
const RANGE_RADIUS = 76;
const EDGE = 93;
/** Half of a fingertip. */
const REACH_PIXELS = 20;
const NUDGES: Record<string, Point> = {
  ArrowLeft: { right: -4, ahead: 0 },
  ArrowRight: { right: 4, ahead: 0 },
  ArrowUp: { right: 0, ahead: 4 },
  ArrowDown: { right: 0, ahead: -4 },
};

/** A sector that points up, with its tip at the origin. */
function sector(degrees: number, radius = 46): string {
  const half = (Math.min(degrees, 359.9) * Math.PI) / 360;
  const [x, y] = [radius * Math.sin(half), -radius * Math.cos(half)];
  return `M0 0L${-x} ${y}A${radius} ${radius} 0 ${+(degrees > 180)} 1 ${x} ${y}Z`;
}

function translation({ right, ahead }: Point, scale: number): string {
  return `translate(${right * scale} ${-ahead * scale})`;
}

/** The picture's units to a game unit, at which the range and every room and emitter are in view. */
function scaleFor(range: number): number {
  const points = [
    ...rooms.value.flatMap(({ low, high }) => [low, high]),
    ...emitters.value.map(({ position }) => position.value),
  ];
  const farthest = Math.max(...points.flatMap(({ right, ahead }) => [right, ahead]).map(Math.abs));
  return Math.min(RANGE_RADIUS / range, EDGE / farthest);
}

function Room({ room, scale }: { room: RoomPlan; scale: number }): JSX.Element {
  const { right: width, ahead: depth } = pointBy((axis) => sizeOf(room)[axis] * scale);
  return (
    <g class="room" transform={translation(room.low, scale)}>
      <rect y={-depth} width={width} height={depth} />
      <text x={GRIP_INSET} y={-GRIP_INSET}>
        {room.number}
      </text>
      <path d={`M${width - GRIP_INSET - 3} ${GRIP_INSET - 3 - depth}h6v6Z`} />
    </g>
  );
}

function Door({ door, scale }: { door: Doorway; scale: number }): JSX.Element {
  const width = door.width * scale;
  const shut = 1 - (openings.value[door.number] ?? 100) / 100;
  const turn = door.along === "right" ? 0 : 90;
  return (
    <g class="door" transform={`${translation(door.at, scale)} rotate(${turn})`}>
      <rect x={-width / 2} y={-3} width={width} height={6} />
      <rect class="shut" x={-width / 2} y={-3} width={width * shut} height={6} />
    </g>
  );
}

function Emitter({ plan, scale }: { plan: EmitterPlan; scale: number }): JSX.Element {
  const cone = details.value?.cone;
  const isChosen = plan === emitter.value;
  return (
    <g
      class={isChosen ? "emitter chosen" : "emitter"}
      transform={translation(plan.position.value, scale)}
    >
      {isChosen && (
        <g transform={`rotate(${(plan.heading.value * 180) / Math.PI})`}>
          {cone && <path class="cone" d={sector(cone.outer)} />}
          {cone && <path class="cone" d={sector(cone.inner)} />}
          <line y2={-ARROW_LENGTH} />
          <circle class="handle" cy={-ARROW_LENGTH} r={4.5} />
        </g>
      )}
      <circle r={7} />
      {emitters.value.length > 1 && <text>{plan.number}</text>}
    </g>
  );
}

/** The emitters, the rooms and the listener from above. */
export function Pad({ range }: { range: number }): JSX.Element {
  /** The scale holds still during a drag, or what is dragged would run away from the pointer. */
  const drag = useSignal<{ grip: Grip; from: Point; scale: number }>();
  const scale = drag.value?.scale ?? scaleFor(range);
  const hasRadius = !!details.value?.radius;
  const inside = (value: number): number => Math.min(Math.max(value, -EDGE / scale), EDGE / scale);

  function pointOf({ currentTarget, clientX, clientY }: PointerEvent): Point {
    const { left, top, width, height } = (currentTarget as Element).getBoundingClientRect();
    return {
      right: (((clientX - left) / width) * 200 - 100) / scale,
      ahead: (100 - ((clientY - top) / height) * 200) / scale,
    };
  }
  function move(pointer: PointerEvent): void {
    if (!drag.value) return;
    const { grip, from } = drag.value;
    const to = pointOf(pointer);
    grip.move(pointBy((axis) => inside(grip.at[axis] + to[axis] - from[axis])));
  }
  function grab(pointer: PointerEvent): void {
    const pad = pointer.currentTarget as Element;
    const reach = (REACH_PIXELS * 200) / pad.getBoundingClientRect().width / scale;
    const from = pointOf(pointer);
    drag.value = { grip: gripAt(from, reach, scale), from, scale };
    pad.setPointerCapture(pointer.pointerId);
    move(pointer);
  }
  function nudge(key: KeyboardEvent): void {
    if (!(key.key in NUDGES)) return;
    key.preventDefault();
    const { position } = emitter.value;
    position.value = pointBy((axis) =>
      inside(position.value[axis] + NUDGES[key.key][axis] / scale),
    );
  }

  const others = emitters.value.filter((plan) => plan !== emitter.value);
  return (
    <svg
      class="pad"
      viewBox="-100 -100 200 200"
      role="application"
      aria-label="Emitter position"
      tabindex={0}
      onPointerDown={grab}
      onPointerMove={move}
      onLostPointerCapture={() => (drag.value = undefined)}
      onKeyDown={nudge}
    >
      <circle class={hasRadius ? "range" : "guide"} r={range * scale} />
      <circle class="guide" r={(range * scale) / 2} />
      {rooms.value.map((room) => (
        <Room key={room.number} room={room} scale={scale} />
      ))}
      {doorways.value.map((door) => (
        <Door key={door.number} door={door} scale={scale} />
      ))}
      <text y={EDGE}>{`${hasRadius ? "max distance" : "radius"} ${number(range)}`}</text>
      <path class="listener" d="M0 -14L10 9L0 5L-10 9Z" />
      {[...others, emitter.value].map((plan) => (
        <Emitter key={plan.number} plan={plan} scale={scale} />
      ))}
    </svg>
  );
}
