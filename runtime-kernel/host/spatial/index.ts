export { follow, followEveryFrame, updateFollowers, type FollowOptions } from "./follow.ts";
export type { Followable } from "./followable.ts";
export { loadHrtf, setHrtf } from "./hrtf.ts";
export { setDiffraction, setObstruction, setOcclusion, setTransmissionLoss } from "./obstacles.ts";
export { setListenerOrientation, setListenerPosition, setOrientation } from "./poses.ts";
export { setBusEmitter } from "./set-bus-emitter.ts";
export { setDistanceProbe } from "./set-distance-probe.ts";
export { setPositions, type EmitterPosition } from "./set-positions.ts";
export { setScaling } from "./set-scaling.ts";
