// What a connection's filters must be like for its voice to go the short way of `track.ts`.
import { HAS_FILTERS, type Connection, type Filter } from "../../engine/index.ts";

const keepsItsPart = ({ value, target }: Filter): boolean => value >= 0 && value > 0 === target > 0;

function glides(filter: Filter, frames: number): boolean {
  if (filter.value !== filter.target) filter.glide(frames);
  return filter.value !== filter.target;
}

const NO_SAMPLES: Float32Array[] = [];
const isSettled = ({ value, target }: Filter): boolean => value < 0 || value === target;

/** Readies a connection as its first slice would, unless that needs the slice's samples. */
export function begins(connection: Connection, channels: number, frames: number): boolean {
  const { highPassFilter, lowPassFilter } = connection;
  if (HAS_FILTERS) {
    if (!isSettled(highPassFilter) || !isSettled(lowPassFilter)) return false;
    highPassFilter.prepare(NO_SAMPLES, channels, frames);
    lowPassFilter.prepare(NO_SAMPLES, channels, frames);
  }
  connection.jumpToTargets();
  return true;
}

/** Whether the same filters stay on, however they glide. */
export function keepsItsFilters({ highPassFilter, lowPassFilter }: Connection): boolean {
  return !HAS_FILTERS || (keepsItsPart(highPassFilter) && keepsItsPart(lowPassFilter));
}

/** Moves its filters on for a slice, and returns whether either has further to go. */
export function glideFilters(
  { highPassFilter, lowPassFilter }: Connection,
  frames: number,
): boolean {
  if (!HAS_FILTERS) return false;
  const highPassGlides = glides(highPassFilter, frames);
  return glides(lowPassFilter, frames) || highPassGlides;
}
