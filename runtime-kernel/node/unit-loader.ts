import { compileFunction } from "node:vm";
import engine from "#unit/engine";
import type * as Core from "../engine/index.ts";
import { scriptOf, type UnitCode } from "../link/unit.ts";

/** Evaluates units' texts as a worklet would, but into a registry of its own. */
export class UnitLoader {
  readonly registry: Core.Registry = {};
  readonly core: typeof Core;

  constructor() {
    this.add(engine);
    this.core = this.registry[engine.name] as typeof Core;
  }

  add(unit: UnitCode): void {
    if (!unit.text) {
      throw new Error(
        "bankroll/node cannot run under the bankroll-files condition, or from a plug-in's build without workletFiles: false.",
      );
    }
    const scope = { [engine.name.split(".")[0]]: this.registry };
    compileFunction(scriptOf(unit), ["globalThis"], { filename: unit.name })(scope);
  }
}
