export type { Box, Shape, Sphere } from "../../link/spatial/shapes.ts";
export { fillShape } from "./fill-shape.ts";
export { getAuxSends } from "./get-aux-sends.ts";
export { createPortal, type Portal, type PortalOptions } from "./portals.ts";
export { createRoom, type Room, type RoomOptions } from "./rooms.ts";
export { createReverbZone, type ReverbZone, type ReverbZoneOptions } from "./zones.ts";
