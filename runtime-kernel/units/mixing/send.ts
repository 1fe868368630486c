import { Connection } from "../../engine/index.ts";
import type { Destination, Engine, Holder, Subject } from "../../engine/index.ts";

/** The names of a send's volume, low-pass and high-pass properties. */
export type SendProperties = readonly [volume: string, lowPass: string, highPass: string];

export function sendProperties(name: string): SendProperties {
  return [`${name}Volume`, `${name}LowPass`, `${name}HighPass`];
}

/** The way into an aux bus. Every update resets its levels, and later stages may add to them. */
export class Send extends Connection {
  readonly role: "user" | "game";

  constructor(engine: Engine, destination: Destination, role: Send["role"]) {
    super(engine, destination);
    this.role = role;
  }

  reset(holder: Holder, properties: SendProperties, subject: Subject): void {
    const { engine } = subject;
    this.volume = engine.value(holder, properties[0], subject);
    this.lowPass = engine.value(holder, properties[1], subject);
    this.highPass = engine.value(holder, properties[2], subject);
  }
}
