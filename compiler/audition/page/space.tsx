import type { JSX } from "preact";
import { Pad } from "./pad.tsx";
import { Rooms } from "./rooms.tsx";
import { emitter, rooms } from "./scene.ts";
import { Slider } from "./slider.tsx";
import { details } from "./state.ts";

/** For an event that has no attenuation. */
const USUAL_RANGE = 100;

/** Where the chosen emitter is, and what stands between it and the listener. */
export function Space(): JSX.Element {
  const range = details.value?.radius || USUAL_RANGE;
  const { position, turn, obstruction, occlusion } = emitter.value;
  const { right, ahead } = position.value;
  const distance = Math.hypot(right, ahead);

  function setDistance(next = 0): void {
    const [dx, dy] = distance ? [right / distance, ahead / distance] : [0, 1];
    position.value = { right: dx * Math.abs(next), ahead: dy * Math.abs(next) };
  }

  return (
    <div class="space">
      <Pad range={range} />
      <div class="controls">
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
          Seen from above, with the listener in the middle, facing up. Drag a dot to move an
          emitter, and its ring to turn it.
          {rooms.value.length > 0 &&
            " Drag a room by its number, size it by its corner, and slide a door along the walls."}
        </p>
        <Rooms range={range} />
      </div>
    </div>
  );
}
