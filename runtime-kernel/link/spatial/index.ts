export { attenuation, type Attenuation } from "./attenuation.ts";
export { automation } from "./automation.ts";
export { builtInParameter } from "./built-in-parameter.ts";
export { cone } from "./cone.ts";
export { distancePositioning } from "./distance-positioning.ts";
export { emitterBuses } from "./emitter-buses.ts";
export { positioning } from "./positioning.ts";
export { projectObstacles } from "./project-obstacles.ts";
export { speakerPanning } from "./speaker-panning.ts";
