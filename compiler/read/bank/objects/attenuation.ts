import type { Attenuation } from "../../../model/nodes.ts";
import type { Id } from "../../../model/values.ts";
import type { Context } from "../context.ts";
import { bit, choose, type Cursor } from "../cursor.ts";
import { readRtpcs } from "../parts/controls.ts";
import { readCurve } from "../parts/curves.ts";

const NO_CURVE = -1;
const PROJECT_CURVE = -2;
const CONE_PROPERTIES = ["coneVolume", "coneLowPass", "coneHighPass"] as const;

function readCone(cursor: Cursor): Attenuation["cone"] {
  return {
    inner: cursor.f32(),
    outer: cursor.f32(),
    volume: cursor.f32(),
    lowPass: cursor.f32(),
    highPass: cursor.f32(),
  };
}

function readCurves(cursor: Cursor, context: Context): Attenuation["curves"] {
  const slots = context.layout.attenuationCurves.map((name) => ({ name, index: cursor.i8() }));
  const stored = cursor.list(cursor.u8(), () => readCurve(cursor));
  const curves: Attenuation["curves"] = {};
  for (const { name, index } of slots) {
    if (index === NO_CURVE) continue;
    curves[name] = index === PROJECT_CURVE ? "project" : choose(stored, index, "curve");
  }
  return curves;
}

export function readAttenuation(cursor: Cursor, context: Context, id: Id): Attenuation {
  const { has, properties } = context.layout;
  return {
    id,
    banks: [context.bankName],
    heightSpread: has.heightSpread && cursor.flag(),
    ...(bit(cursor.u8(), 0) && { cone: readCone(cursor) }),
    curves: readCurves(cursor, context),
    rtpcs: readRtpcs(cursor, context, (code) =>
      CONE_PROPERTIES.find((name) => name === properties.controls[code]),
    ),
  };
}
