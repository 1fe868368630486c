import type { PluginContext } from "../../engine/plugin.ts";
import type { WindSettings } from "../../link/sources/wind.ts";
import { AirSource, channelsOf, CONTROL_SECONDS } from "../air/air-source.ts";
import { Airflow } from "../air/airflow.ts";
import { Automation, type Moment } from "../air/automation.ts";
import { Placement } from "../air/placement.ts";
import { Resonator } from "../air/resonator.ts";
import { clamp } from "../dsp/numbers.ts";
import type { TimedSource } from "../dsp/passes.ts";

/** In cents either way, with the curve and the random offset. */
const MOST_SPEED = 4800;

export function createSource(
  context: PluginContext,
  initial: WindSettings,
  loops: number,
): TimedSource<WindSettings> {
  const { sampleRate, random } = context;
  const channels = channelsOf(initial);
  const speed = new Automation("speed", initial, random, -MOST_SPEED, MOST_SPEED);
  const direction = new Automation("direction", initial, random, -720, 720);
  const variability = new Automation("variability", initial, random, 0, 1);
  const gustiness = new Automation("gustiness", initial, random, 0, 1);
  const resonators = initial.deflectors.map((deflector) => {
    const place = Object.assign(new Placement(), { x: deflector.x, y: deflector.y });
    return new Resonator(deflector, place, sampleRate, random);
  });
  /** The distance that one percent of the scene is. */
  const scale = clamp(initial.maxDistance, 1, 100) / 100;
  const radius = initial.deflectors.reduce((most, { x, y }) => Math.max(most, Math.hypot(x, y)), 0);
  const flow = new Airflow(2 * radius * scale, random);
  /** How far toward the wind each deflector stands. */
  const upwind = new Float64Array(resonators.length);
  const law = { power: 0 };

  function update(settings: WindSettings): void {
    speed.update(settings);
    direction.update(settings);
    variability.update(settings);
    gustiness.update(settings);
    law.power = clamp(settings.dynamicRange, 0, 1);
    for (let i = 0; i < resonators.length; i++) {
      const { placement } = resonators[i];
      placement.minDistance = clamp(settings.minDistance, 0.1, 50) / scale;
      placement.rollOff = clamp(settings.rollOff, 0, 4);
      placement.work(channels);
    }
  }

  function blow(moment: Moment): void {
    speed.moveTo(moment);
    variability.moveTo(moment);
    gustiness.moveTo(moment);
    flow.meanSpeed = speed.value;
    flow.variability = variability.value;
    flow.gustiness = gustiness.value;
    flow.advance(moment);
  }

  function moveTo(moment: Moment): void {
    blow(moment);
    direction.moveTo(moment);
    const angle = (direction.value * Math.PI) / 180;
    // The wind enters at the first deflector, so that one alone answers an RTPC at once.
    let entry = -Infinity;
    for (let i = 0; i < resonators.length; i++) {
      const { x, y } = resonators[i].placement;
      upwind[i] = scale * (x * Math.sin(angle) + y * Math.cos(angle));
      entry = Math.max(entry, upwind[i]);
    }
    for (let i = 0; i < resonators.length; i++) {
      flow.depth = entry - upwind[i];
      flow.sample();
      const ratio = 2 ** (flow.speed / 1200);
      resonators[i].pitch = ratio;
      resonators[i].level = ratio ** law.power;
    }
  }

  const scene = { resonators, stepSeconds: CONTROL_SECONDS, update, moveTo };
  return new AirSource(context, initial, loops, scene);
}
