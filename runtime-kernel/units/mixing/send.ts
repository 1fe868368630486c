import { Connection, type Destination, type Engine } from "../../engine/index.ts";

/** The way into an aux bus. Every update resets its levels, and later stages may add to them. */
export class Send extends Connection {
  readonly role: "user" | "game";

  constructor(engine: Engine, destination: Destination, role: Send["role"]) {
    super(engine, destination);
    this.role = role;
  }
}
