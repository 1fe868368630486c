export { stop } from "./stop.ts";
