export { randomContainer } from "./random.ts";
export { sequenceContainer } from "./sequence.ts";
export { switchContainer } from "./switch.ts";
