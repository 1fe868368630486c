import { idOfMidiInput } from "../../model/midi.ts";
import type { Id, RtpcInput } from "../../model/values.ts";
import { freeId } from "./ids.ts";
import type { Library } from "./library.ts";
import type { JsonPath } from "./problems.ts";
import type { AnyInputJson, EnvelopeJson } from "./schema/midi.ts";
import type { CurveInput } from "./schema/values.ts";

export type InputJson = AnyInputJson & Omit<CurveInput, "rtpc">;

/** Equal ones are one object. */
function addEnvelope({ title, shared, banks }: Library, json: EnvelopeJson): Id {
  const key = `envelope ${JSON.stringify(json)}`;
  const id = shared.get(key) ?? freeId(key, (each) => title.modulators.has(each));
  shared.set(key, id);
  title.modulators.set(id, {
    id,
    banks,
    kind: "envelope",
    scope: "voice",
    stopsPlayback: json.stopsPlayback,
    trigger: json.trigger === "play" ? "play" : "noteOff",
    properties: {
      attack: json.attackMs / 1000,
      attackCurve: json.attackCurve,
      decay: json.decayMs / 1000,
      sustainLevel: json.sustainLevel,
      release: json.releaseMs / 1000,
      ...(json.sustainMs !== undefined && { sustainTime: json.sustainMs / 1000 }),
    },
    randomisers: {},
    rtpcs: [],
    states: [],
  });
  return id;
}

/** What a curve reads. Undefined, once that is reported, unless it names exactly one thing. */
export function inputOf(library: Library, json: InputJson, path: JsonPath): RtpcInput | undefined {
  const { rtpc, midi, envelope } = json;
  if ([rtpc, midi, envelope].filter((given) => given !== undefined).length !== 1) {
    if (library.problems.isDamaged(path)) return undefined;
    return library.problems.error("ERR_BAD_VALUE", path, "needs one of rtpc, midi and envelope.");
  }
  if (midi !== undefined) return { kind: "midi", id: idOfMidiInput(midi) };
  if (envelope) return { kind: "modulator", id: addEnvelope(library, envelope) };
  return { kind: "parameter", id: library.syncs.parameter({ ...json, rtpc: rtpc! }, path).id };
}
