export { getParameter, getState, getSwitch } from "./read-back.ts";
export { resetState } from "./reset-state.ts";
export { resetSwitch } from "./reset-switch.ts";
export { resetParameter, setParameter, type ParameterChange } from "./set-parameter.ts";
