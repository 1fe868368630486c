export { rtpc } from "./rtpc.ts";
export { parameter, stateGroup, stateValue, switchGroup, switchValue, trigger } from "./values.ts";
