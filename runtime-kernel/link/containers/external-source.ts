import unit from "#unit/sources/external";
import type { UnitCode } from "../unit.ts";

/** A place for audio that the game supplies, from `ExternalSources`. */
export interface ExternalSource {
  readonly kind: "externalSource";
  readonly unit: UnitCode;
  readonly id: number;
  readonly name: string;
}

export function externalSource(settings: Pick<ExternalSource, "id" | "name">): ExternalSource {
  return { kind: "externalSource", unit, ...settings };
}
