import type { UnitCode } from "./unit.ts";

/** The type of every `#unit/<path>` import: `units/<path>.ts`, as the build packs it. */
declare const unit: UnitCode;
export default unit;
