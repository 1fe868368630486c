export { triggerAction } from "./trigger-action.ts";
