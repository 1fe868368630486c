import { idOfMidiInput } from "../../model/midi.ts";
import type { Id, Rtpc, RtpcInput } from "../../model/values.ts";
import { freeId, idOf } from "./ids.ts";
import type { Library } from "./library.ts";
import { modulatorOf } from "./modulator-settings.ts";
import type { JsonPath } from "./problems.ts";
import { anyInput, type AnyInputJson, type EnvelopeJson } from "./schema/inputs.ts";
import type { CurveInput } from "./schema/values.ts";

export type InputJson = AnyInputJson & Omit<CurveInput, "rtpc">;

const INPUT_KEYS = Object.keys(anyInput) as (keyof AnyInputJson)[];

/** Equal ones are one object. */
function addEnvelope({ title, shared, banks }: Library, json: EnvelopeJson): Id {
  const key = `envelope ${JSON.stringify(json)}`;
  const id = shared.get(key) ?? freeId(key, (each) => title.modulators.has(each));
  shared.set(key, id);
  title.modulators.set(id, modulatorOf(id, banks, "envelope", json));
  return id;
}

function namedModulator(library: Library, ref: string, path: JsonPath): RtpcInput | undefined {
  const [id, names] = [idOf(ref), Object.keys(library.json.modulators)];
  if (library.title.modulators.has(id) || names.some((name) => idOf(name) === id)) {
    return { kind: "modulator", id };
  }
  return library.problems.missing(path, "the modulator", ref, [["modulators"]], () => names);
}

/** What a curve reads. Undefined, once that is reported, unless it names exactly one thing. */
export function inputOf(library: Library, json: InputJson, path: JsonPath): RtpcInput | undefined {
  const { syncs, problems } = library;
  if (INPUT_KEYS.filter((key) => json[key] !== undefined).length !== 1) {
    if (problems.isDamaged(path)) return undefined;
    return problems.error("ERR_BAD_VALUE", path, `needs one of ${INPUT_KEYS.join(", ")}.`);
  }
  const { rtpc, midi, envelope, modulator, switchGroup, stateGroup } = json;
  if (midi !== undefined) return { kind: "midi", id: idOfMidiInput(midi) };
  if (envelope) return { kind: "modulator", id: addEnvelope(library, envelope) };
  if (modulator) return namedModulator(library, modulator, [...path, "modulator"]);
  if (switchGroup) return syncs.group("switch", switchGroup);
  if (stateGroup) return syncs.group("state", stateGroup);
  return { kind: "parameter", id: syncs.parameter({ ...json, rtpc: rtpc! }, path).id };
}

/** The RTPC, or none where its input is faulty. */
export function rtpcOf<Key extends string>(
  library: Library,
  json: InputJson,
  effect: Pick<Rtpc<Key>, "property" | "accumulation" | "curve">,
  path: JsonPath,
): Rtpc<Key>[] {
  const input = inputOf(library, json, path);
  return input ? [{ ...effect, input, global: json.scope === "global" }] : [];
}
