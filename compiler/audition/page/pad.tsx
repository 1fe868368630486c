import type { JSX } from "preact";
import { number } from "./format.ts";
import { Slider } from "./slider.tsx";
import { details, heading, obstruction, occlusion, position, turn } from "./state.ts";

/** In the picture's units, in which the pad runs from -100 to 100. */
const RANGE_RADIUS = 76;
const EDGE = 93;
const ARROW_LENGTH = 24;
/** For an event that has no attenuation. */
const USUAL_RANGE = 100;
const NUDGES: Record<string, [right: number, ahead: number]> = {
  ArrowLeft: [-4, 0],
  ArrowRight: [4, 0],
  ArrowUp: [0, 4],
  ArrowDown: [0, -4],
};

const inside = (value: number): number => Math.min(Math.max(value, -EDGE), EDGE);

/** A sector that points up, with its tip at the origin. */
function sector(degrees: number, radius = 46): string {
  const half = (Math.min(degrees, 359.9) * Math.PI) / 360;
  const [x, y] = [radius * Math.sin(half), -radius * Math.cos(half)];
  return `M0 0L${-x} ${y}A${radius} ${radius} 0 ${+(degrees > 180)} 1 ${x} ${y}Z`;
}

function pointOf({ currentTarget, clientX, clientY }: PointerEvent): [x: number, up: number] {
  const { left, top, width, height } = (currentTarget as Element).getBoundingClientRect();
  return [((clientX - left) / width) * 200 - 100, 100 - ((clientY - top) / height) * 200];
}

let dragged: "emitter" | "arrow" | undefined;

/** The emitter and the listener from above. */
export function Pad(): JSX.Element {
  const { radius, cone } = details.value ?? {};
  const range = radius ?? USUAL_RANGE;
  const scale = RANGE_RADIUS / range;
  const { right, ahead } = position.value;
  const [x, up] = [inside(right * scale), inside(ahead * scale)];
  const distance = Math.hypot(right, ahead);

  function moveTo(toX: number, toUp: number): void {
    position.value = { right: inside(toX) / scale, ahead: inside(toUp) / scale };
  }
  function setDistance(next = 0): void {
    const [dx, dy] = distance ? [right / distance, ahead / distance] : [0, 1];
    position.value = { right: dx * Math.abs(next), ahead: dy * Math.abs(next) };
  }
  function drag(pointer: PointerEvent): void {
    const [toX, toUp] = pointOf(pointer);
    if (dragged === "emitter") moveTo(toX, toUp);
    if (dragged !== "arrow") return;
    const degrees = ((Math.atan2(toX - x, toUp - up) - heading.value) * 180) / Math.PI;
    turn.value = Math.round(((turn.value + degrees + 900) % 360) - 180);
  }
  function grab(pointer: PointerEvent): void {
    dragged = (pointer.target as Element).matches(".handle") ? "arrow" : "emitter";
    (pointer.currentTarget as Element).setPointerCapture(pointer.pointerId);
    drag(pointer);
  }
  function nudge(key: KeyboardEvent): void {
    if (!(key.key in NUDGES)) return;
    key.preventDefault();
    moveTo(x + NUDGES[key.key][0], up + NUDGES[key.key][1]);
  }

  return (
    <div class="space">
      <svg
        class="pad"
        viewBox="-100 -100 200 200"
        role="application"
        aria-label="Emitter position"
        tabindex={0}
        onPointerDown={grab}
        onPointerMove={drag}
        onLostPointerCapture={() => (dragged = undefined)}
        onKeyDown={nudge}
      >
        <circle class={radius ? "range" : "guide"} r={RANGE_RADIUS} />
        <circle class="guide" r={RANGE_RADIUS / 2} />
        <text y={-RANGE_RADIUS - 6}>{radius ? `max distance ${number(range)}` : range}</text>
        <path class="listener" d="M0 -17L13 12L0 6L-13 12Z" />
        <g transform={`translate(${x} ${-up}) rotate(${(heading.value * 180) / Math.PI})`}>
          {cone && <path class="cone" d={sector(cone.outer)} />}
          {cone && <path class="cone" d={sector(cone.inner)} />}
          <line y2={-ARROW_LENGTH} />
          <circle class="emitter" r={6} />
          <circle class="handle" cy={-ARROW_LENGTH} r={4.5} />
        </g>
      </svg>
      <div>
        <Slider
          label="Distance"
          value={+distance.toPrecision(4)}
          max={range * 1.2}
          unbounded
          onChange={setDistance}
        />
        <Slider
          label="Turn"
          value={turn.value}
          min={-180}
          max={180}
          onChange={(next = 0) => (turn.value = next)}
        >
          <small>degrees</small>
        </Slider>
        <Slider
          label="Obstruction"
          value={obstruction.value}
          onChange={(next = 0) => (obstruction.value = next)}
        />
        <Slider
          label="Occlusion"
          value={occlusion.value}
          onChange={(next = 0) => (occlusion.value = next)}
        />
        <p class="quiet">
          Seen from above, with the listener in the middle, facing up. Drag the dot to move the
          emitter, and its ring to turn it.
        </p>
      </div>
    </div>
  );
}
