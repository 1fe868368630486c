import type { PluginContext } from "../../engine/plugin.ts";
import type { AirPoint } from "../../link/sources/air.ts";
import type { WooshSettings } from "../../link/sources/woosh.ts";
import { AirSource, channelsOf, CONTROL_SECONDS } from "../air/air-source.ts";
import { Automation, eitherWay, type Moment } from "../air/automation.ts";
import { Path } from "../air/path.ts";
import { Placement } from "../air/placement.ts";
import { Resonator } from "../air/resonator.ts";
import { Tilt } from "../air/tilt.ts";
import { choose, clamp, isOn } from "../dsp/numbers.ts";
import type { TimedSource } from "../dsp/passes.ts";

/** A deflector has its own frequency at this speed, and follows the speed in proportion. @inferred */
const MEDIUM_SPEED = 50;
const FULL_SPEED = 100;
/** At a dynamic range of 1, the level also follows the speed to this power. @inferred */
const WOOSH_LEVEL_POWER = 1.5;

const COLOURS = ["white", "pink", "red", "purple"] as const;

/** Moves each point, but the first and last only up or down. None passes another. */
function scattered(
  points: readonly AirPoint[],
  { pointTimeRandom = 0, pointSpeedRandom = 0 }: WooshSettings,
  random: () => number,
): AirPoint[] {
  return points.map(({ time, value, interpolation }, index) => {
    const shift = eitherWay(random) * clamp(pointTimeRandom, 0, 1);
    const isEnd = index === 0 || index === points.length - 1;
    const room = isEnd ? 0 : Math.abs(points[index + (shift < 0 ? -1 : 1)].time - time) / 2;
    const moved = value + eitherWay(random) * pointSpeedRandom;
    return { time: time + shift * room, value: moved, interpolation };
  });
}

/** Each deflector's share of the object's speed, by its distance from the anchor. */
function speedShares({ deflectors }: WooshSettings): Float64Array {
  const anchor = deflectors.findIndex((deflector) => deflector.anchor);
  const reach = anchor < 0 ? 0 : Math.max(anchor, deflectors.length - 1 - anchor);
  return Float64Array.from(deflectors, (_, index) =>
    reach ? Math.abs(index - anchor) / reach : 1,
  );
}

export function createSource(
  context: PluginContext,
  initial: WooshSettings,
  loops: number,
): TimedSource<WooshSettings> {
  const { sampleRate, random } = context;
  const channels = channelsOf(initial);
  const speed = new Automation("speed", initial, random, 0, 2 * FULL_SPEED);
  speed.points = scattered(speed.points, initial, random);
  const path = new Path(initial.path);
  const place = new Placement();
  const shares = speedShares(initial);
  const resonators = initial.deflectors.map(
    (each) => new Resonator(each, place, sampleRate, random),
  );
  const tilts = [0, 1].map(() => new Tilt(choose(initial.noiseColor, COLOURS), sampleRate));
  const law = { power: 0, pacedFor: NaN };

  function update(settings: WooshSettings): void {
    speed.update(settings);
    if (speed.base !== law.pacedFor) path.pace(speed, settings);
    law.pacedFor = speed.base;
    law.power = WOOSH_LEVEL_POWER * clamp(settings.dynamicRange, 0, 1);
    place.minDistance = clamp(settings.minDistance, 1, 100);
    place.rollOff = isOn(settings.attenuationOn) ? clamp(settings.rollOff, 0, 4) : 0;
  }

  function moveTo(moment: Moment): void {
    speed.moveTo(moment);
    path.locate(moment, place);
    place.work(channels);
    for (let i = 0; i < resonators.length; i++) {
      const own = speed.value * shares[i];
      resonators[i].pitch = own / MEDIUM_SPEED;
      resonators[i].level = (own / FULL_SPEED) ** law.power;
    }
  }

  return new AirSource(context, initial, loops, {
    resonators,
    stepSeconds: CONTROL_SECONDS / Math.round(clamp(initial.oversampling, 1, 8)),
    update,
    moveTo,
    colour: (samples, channel, start, end) => tilts[channel].process(samples, start, end),
  });
}
