export { rtpc } from "./rtpc.ts";
export { parameter, stateGroup, stateValue, switchGroup, switchValue, trigger } from "./values.ts";
export { blendedStateGroup } from "./blended-state-group.ts";
export { drivenSwitchGroup } from "./driven-switch-group.ts";
export { filterExcess, highestFilters } from "./highest-filters.ts";
export { rampedParameter } from "./ramped-parameter.ts";
export { randomiser } from "./randomiser.ts";
export { stateValues } from "./states.ts";
