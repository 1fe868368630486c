/** The directions that head-related impulse responses are taken from, in degrees. */
export const AZIMUTH_STEP = 10;
export const AZIMUTHS = 36;
export const LOWEST_ELEVATION = -45;
export const ELEVATION_STEP = 22.5;
export const ELEVATIONS = 7;
export const DIRECTIONS = 252;
