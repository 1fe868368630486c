import type { Modulator } from "../../model/plugins.ts";

/** Each kind's properties, with the value of one that a bank leaves out. */
export const MODULATOR_DEFAULTS = {
  lfo: {
    depth: 100,
    frequency: 1,
    waveform: 0,
    smoothing: 0,
    pulseWidth: 50,
    attack: 0,
    initialPhase: 0,
  },
  envelope: { attack: 0.2, attackCurve: 50, decay: 0.2, sustainLevel: 100, release: 0.5 },
  time: { duration: 1, loops: 1, playbackRate: 1, initialDelay: 0 },
} satisfies Record<Modulator["kind"], Modulator["properties"]>;

export function propertiesOf(modulator: Modulator): Modulator["properties"] {
  return { ...MODULATOR_DEFAULTS[modulator.kind], ...modulator.properties };
}

export function stopsPlayback({ kind, scope, stopsPlayback: stops }: Modulator): boolean {
  return stops && kind !== "lfo" && (scope === "voice" || scope === "event");
}
