import type { ModulatorProperty } from "../../../../compiler/model/plugins.ts";
import type { Bank } from "../bank.ts";
import { type Bytes, f32, u32 } from "../bytes.ts";
import type { Ref } from "../spec/common.ts";
import type { ModulatorSpec } from "../spec/title.ts";
import { rtpcs } from "./controls.ts";
import { choice } from "./curves.ts";
import { bundles, type Entry } from "./properties.ts";
import { useShared } from "./shared.ts";

type Ids = Partial<Record<ModulatorProperty, number>>;

/** RTPCs are taken to share this numbering, as they do on nodes from version 150. */
const STORED_IDS: Record<ModulatorSpec["kind"], Ids> = {
  lfo: {
    depth: 2,
    attack: 3,
    frequency: 4,
    waveform: 5,
    smoothing: 6,
    pulseWidth: 7,
    initialPhase: 8,
  },
  envelope: {
    attack: 10,
    attackCurve: 11,
    decay: 12,
    sustainLevel: 13,
    sustainTime: 14,
    release: 15,
  },
  time: { duration: 17, loops: 18, playbackRate: 19, initialDelay: 20 },
};

/** Wwise stores these even when the author leaves them alone. */
const AUTHORING_DEFAULTS: Record<ModulatorSpec["kind"], Ids> = {
  lfo: { depth: 100, attack: 0, pulseWidth: 50 },
  envelope: { attack: 0.2, attackCurve: 50, decay: 0.2, sustainLevel: 100, release: 0.5 },
  time: { duration: 1 },
};

function modulator(bank: Bank, name: string, given: ModulatorSpec): Bytes {
  const spec = { ...AUTHORING_DEFAULTS[given.kind], ...given };
  const scope = choice(["voice", "event", "object", "global"], spec.scope ?? "event");
  const properties = Object.entries(STORED_IDS[spec.kind]).map(([key, id]): Entry => [
    id,
    spec[key as ModulatorProperty],
    key === "waveform" || key === "loops" ? u32 : f32,
  ]);
  return [
    bundles([
      [0, scope || undefined, u32],
      [1, spec.stopsPlayback === false ? 0 : undefined, u32],
      [16, spec.trigger === "noteOff" ? 2 : undefined, u32],
      ...properties,
    ]),
    rtpcs(bank, name, spec.rtpcs, STORED_IDS[spec.kind]),
  ];
}

export function useModulator(bank: Bank, ref: Ref): number {
  return useShared("modulator", ref, bank.project.spec.modulators, (name, spec) =>
    bank.add(spec.kind, name, () => modulator(bank, name, spec)),
  );
}
