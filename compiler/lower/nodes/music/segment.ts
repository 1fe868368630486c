import type { Meter, MusicSegment } from "../../../model/music.ts";
import type { Node } from "../../../model/nodes.ts";
import { storedValue } from "../../../model/properties.ts";
import { cueTimes, lookAheadOf, meterOf, tracksOf } from "../../analysis/music.ts";
import { placeOf } from "../../analysis/survey.ts";
import { call } from "../../code/call.ts";
import type { Call } from "../../code/expression.ts";
import type { Kernel } from "../../code/kernel.ts";
import { ifSet, listOf, present } from "../../code/values.ts";
import { lowerId } from "../../controls/ids.ts";
import { lowerModifiers } from "../../controls/modifiers.ts";
import type { Lowering } from "../../lowering.ts";
import { isPlayable, musicFields } from "./fields.ts";
import { lowerStateDelays } from "./state-delays.ts";
import { lowerTrack } from "./track.ts";

function lowerMeter(meter: Meter): Kernel.MusicMeter {
  const { tempo, beatValue, beatsPerBar, gridPeriod, gridOffset } = meter;
  const beat = (60 / tempo) * (4 / beatValue);
  return { tempo, beat, bar: beat * beatsPerBar, grid: gridPeriod, gridOffset: ifSet(gridOffset) };
}

function lowerSpeed(lowering: Lowering, node: Node): Call<Kernel.SpeedSettings> | undefined {
  const place = placeOf("node", node);
  const playbackSpeed = storedValue(node, "playbackSpeed");
  const modifiers = listOf(lowerModifiers(lowering, node, ["playbackSpeed"], place));
  if (playbackSpeed === 1 && !modifiers) return undefined;
  return call("musicSpeed", { id: node.id, playbackSpeed, modifiers });
}

export function lowerSegment(lowering: Lowering, segment: MusicSegment): Call<Kernel.Node> {
  const lineage = lowering.lineage(segment);
  const { entry, exit } = cueTimes(segment);
  for (const id of segment.children) isPlayable(lowering, segment, id, ["musicTrack"]);
  const tracks = tracksOf(lowering, segment);
  const cues = segment.cues.slice(1, -1).toSorted((a, b) => a.time - b.time);
  return call("musicSegment", {
    ...musicFields(lowering, segment),
    name: lowering.describe("node", segment.id).name,
    ancestors: listOf(lineage.slice(1).map(({ id }) => lowerId(lowering, "node", id))),
    duration: segment.duration,
    entry: ifSet(entry),
    exit,
    cues: listOf(cues.map(({ id, time, name }) => ({ id, time, name }))),
    meter: lowerMeter(meterOf(lowering, segment)),
    lookAhead: ifSet(lookAheadOf(tracks)),
    speeds: listOf(lineage.map((node) => lowerSpeed(lowering, node))),
    stateDelays: lowerStateDelays(lowering, [...lineage, ...tracks]),
    tracks: present(tracks.map((track) => lowerTrack(lowering, track))),
  });
}
