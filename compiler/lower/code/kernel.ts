// Only types: lowering is checked against the constructors that its output will call.
export type * as Kernel from "../../../runtime-kernel/link/v2.ts";
