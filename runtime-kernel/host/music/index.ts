export { postTrigger } from "./post-trigger.ts";
