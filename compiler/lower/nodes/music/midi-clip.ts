import {
  ALL_NOTES_OFF,
  ALL_SOUND_OFF,
  RESET_CONTROLLERS,
  SUSTAIN_PEDAL,
} from "../../../../runtime-kernel/link/midi/messages.ts";
import { secondsAt, type MidiSequence } from "../../../model/midi.ts";
import type { Clip, MusicTrack } from "../../../model/music.ts";
import type { Id } from "../../../model/values.ts";
import { midiInputsRead, takesNotes, targetOf } from "../../analysis/midi.ts";
import { meterOf } from "../../analysis/music.ts";
import { placeOf } from "../../analysis/survey.ts";
import { call } from "../../code/call.ts";
import type { Call, Declaration } from "../../code/expression.ts";
import type { Kernel } from "../../code/kernel.ts";
import { listOf } from "../../code/values.ts";
import type { Lowering } from "../../lowering.ts";
import { reportMissingMedia } from "../../sources/media.ts";

const ACTING: unknown[] = [SUSTAIN_PEDAL, ALL_SOUND_OFF, RESET_CONTROLLERS, ALL_NOTES_OFF];

/** A sequence shorter than this is not repeated, so that no file can flood a block. */
const SHORTEST_SECONDS = 0.01;

/** Under changes of tempo, times become ticks of the first one, to a thousandth. */
function evenTicks(sequence: MidiSequence): (tick: number) => number {
  const perSecond = sequence.ticksPerBeat / sequence.tempos[0].secondsPerBeat;
  return (tick) => Math.round(secondsAt(sequence, tick) * perSecond * 1000) / 1000;
}

function lowerSequence(
  lowering: Lowering,
  id: Id,
  sequence: MidiSequence,
  warp?: (tick: number) => number,
): Declaration<Kernel.MidiSequence> {
  const role = warp ? "timedMidi" : "midi";
  const at = warp ?? Number;
  return lowering.declare(lowering.headOf(role, "MidiSequence", { kind: "media", id }), () => {
    const read = midiInputsRead(lowering);
    const controls = sequence.controls
      .filter(({ control }) => read.has(control) || ACTING.includes(control))
      .map(({ time, control, value, channel, key }) => {
        const message = [at(time), control, value, channel] as const;
        return key === undefined ? message : ([...message, key] as const);
      });
    const notes = sequence.notes.map(({ time, length, key, velocity, channel }) => {
      const held = +(at(time + length) - at(time)).toFixed(3);
      return [at(time), held, key, velocity, channel] as const;
    });
    return call("midiSequence", { length: at(sequence.length), notes, controls: listOf(controls) });
  });
}

function lowerInstrument(
  lowering: Lowering,
  track: MusicTrack,
): Declaration<Kernel.Node> | undefined {
  const id = targetOf(lowering, track);
  const target = lowering.title.nodes.get(id);
  if (id && (!target || takesNotes(target))) return lowering.node(id);
  const predicate =
    "has MIDI clips and no sound or container as its MIDI target, so they are silent.";
  return lowering.warn("WARN_NO_MIDI_TARGET", placeOf("node", track), predicate);
}

/** What a MIDI clip plays, and the seconds of one pass at the tempo that it follows. */
export function lowerMidiSource(
  lowering: Lowering,
  track: MusicTrack,
  { media }: Extract<Clip["source"], { kind: "midi" }>,
): { source: Call<Kernel.SourceLink>; seconds: number } | undefined {
  const sequence = lowering.title.midi?.get(media);
  const instrument = lowerInstrument(lowering, track);
  if (!instrument) return undefined;
  if (!sequence) return reportMissingMedia(lowering, { media }, placeOf("node", track));

  const { tempos, ticksPerBeat, length } = sequence;
  const followsFile = lowering.overrider(track, "midiTempo")?.midiTempo === "file";
  const beat = followsFile ? tempos[0].secondsPerBeat : 60 / meterOf(lowering, track).tempo;
  const secondsPerTick = beat / ticksPerBeat;
  const warp = followsFile && tempos.length > 1 ? evenTicks(sequence) : undefined;
  const source = call("midiClip", {
    sequence: lowerSequence(lowering, media, sequence, warp),
    instrument,
    secondsPerTick,
  });
  const seconds = (warp?.(length) ?? length) * secondsPerTick;
  return { source, seconds: seconds < SHORTEST_SECONDS ? Infinity : seconds };
}
