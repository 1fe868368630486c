export { hold, type Hold } from "./hold.ts";
export { loadWith, type LoadOptions } from "./load-with.ts";
export { memoryUsed } from "./memory-used.ts";
export { setMemoryBudget } from "./set-memory-budget.ts";
export { unload } from "./unload.ts";
