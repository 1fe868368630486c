// Each `compare` here and in the sibling files calls check(what, typed, read) once a value.

export const FADE_CURVES = [
  "log3",
  "sine",
  "log1",
  "invertedS",
  "linear",
  "sCurve",
  "exp1",
  "reciprocalSine",
  "exp3",
];

const SHAPES = {
  Log3: "log3",
  Log2: "sine",
  Log1: "log1",
  InvertedSCurve: "invertedS",
  Linear: "linear",
  SCurve: "sCurve",
  Exp1: "exp1",
  Exp2: "reciprocalSine",
  Exp3: "exp3",
  Constant: "constant",
};

/** A typed y as it is stored: 32 bits cannot tell -200 dB from silence, so compare that way round. */
function stored(y, scaling) {
  if (scaling === "log") return Math.log10(y);
  if (scaling !== "decibels") return y;
  return y <= 0 ? 10 ** (y / 20) - 1 : 1 - 10 ** (-y / 20);
}

export function compareCurve(check, what, typed, curve) {
  const stepped = what.startsWith("Bypass");
  const points = typed.all("PointList/Point").map((point) => ({
    x: point.number("XPos"),
    y: stored(point.number("YPos"), curve?.scaling),
    shape: SHAPES[point.first("SegmentShape")?.text ?? "Linear"],
  }));
  // Wwise stores a level segment as constant, and the last point's shape leads nowhere.
  const shaped = (list) =>
    list?.map((point, index) => {
      const level = Math.abs((list[index + 1] ?? point).y - point.y) < 1e-4;
      return level || stepped ? { ...point, shape: "constant" } : point;
    });
  check(`curve ${what}`, shaped(points), shaped(curve?.points));
}

/** `names` maps the project's property names to the model's. */
export function compareRtpcs(check, typed, rtpcs, names) {
  const typedRtpcs = [
    ...typed.list("RTPC").map((rtpc) => [rtpc.value("PropertyName"), rtpc]),
    ...typed
      .all("PropertyList/Property")
      .flatMap((property) => property.all("RTPCList/RTPC").map((rtpc) => [property.name, rtpc])),
  ].filter(([, rtpc]) => rtpc.reference("ControlInput"));
  check("RTPC count", typedRtpcs.length, rtpcs.length);
  for (const [name, rtpc] of typedRtpcs) {
    const input = rtpc.reference("ControlInput");
    const read = rtpcs.find(
      (entry) =>
        entry.property === names[name] &&
        (entry.input.id === input.id || entry.input.kind === "midi"),
    );
    compareCurve(check, name, rtpc.reference("Curve") ?? rtpc.first("Curve"), read?.curve);
  }
}

const ATTENUATION_CURVES = {
  VolumeDryUsage: "dryVolume",
  VolumeWetGameUsage: "gameSendVolume",
  VolumeWetUserUsage: "userSendVolume",
  LowPassFilterUsage: "lowPass",
  HighPassFilterUsage: "highPass",
  SpreadUsage: "spread",
  FocusUsage: "focus",
};
for (const cause of ["Obstruction", "Occlusion", "Diffraction", "Transmission"]) {
  ATTENUATION_CURVES[`${cause}VolumeUsage`] = `${cause.toLowerCase()}Volume`;
  ATTENUATION_CURVES[`${cause}LPFUsage`] = `${cause.toLowerCase()}LowPass`;
  ATTENUATION_CURVES[`${cause}HPFUsage`] = `${cause.toLowerCase()}HighPass`;
}

export function compareAttenuation(check, typed, { curves, cone }) {
  for (const [tag, name] of Object.entries(ATTENUATION_CURVES)) {
    const usage = typed.forPlatform(`CurveUsageInfoList/${tag}/CurveUsageInfo`);
    const use = usage?.attributes.CurveToUse;
    if (use === "Custom") compareCurve(check, name, usage.first("Curve"), curves[name]);
    if (use === "UseVolumeDry") check(`use of ${name}`, curves.dryVolume, curves[name]);
    if (use === "UseProject") check(`use of ${name}`, "project", curves[name]);
    if (use === "None") check(`use of ${name}`, undefined, curves[name]);
  }
  const typedCone = {
    inner: typed.value("ConeInnerAngle", 90),
    outer: typed.value("ConeOuterAngle", 245),
    volume: typed.value("ConeAttenuation", -6),
    lowPass: typed.value("ConeLowPassFilterValue", 0),
    highPass: typed.value("ConeHighPassFilterValue", 0),
  };
  check("cone", typed.value("ConeUse", false) ? typedCone : undefined, cone);
}
