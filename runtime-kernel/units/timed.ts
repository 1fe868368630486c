import { runCommand, type CoreCommand, type Engine, type Unit } from "../engine/index.ts";

/** Runs another command at a time on the context's clock, or now if that has passed. */
export function command(
  engine: Engine,
  seconds: number,
  operation: CoreCommand | Unit,
  ...values: unknown[]
): void {
  engine.clock.add(engine.frames(seconds) - engine.origin, () =>
    runCommand(engine, operation, values),
  );
}
