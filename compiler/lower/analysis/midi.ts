import { midiInputOf, type MidiInput } from "../../model/midi.ts";
import type { MusicTrack } from "../../model/music.ts";
import { isContainer, type Node } from "../../model/nodes.ts";
import { propertiesReaching } from "../../model/properties.ts";
import type { Id, RtpcInput } from "../../model/values.ts";
import type { Survey } from "./survey.ts";
import { isVaried } from "./varied.ts";

export const NOTE_OFFSETS = propertiesReaching("note");

export function midiInputFor({ title }: Survey, id: Id): MidiInput | undefined {
  return midiInputOf(id, title.midiInputNames?.get(id));
}

/** The node that a track's MIDI clips play; 0 if there is none. */
export function targetOf(survey: Survey, track: MusicTrack): Id {
  return survey.overrider(track, "midiTarget")?.midiTarget ?? 0;
}

export function takesNotes(node: Node): boolean {
  return node.kind === "sound" || isContainer(node);
}

export function hasNoteRules(node: Node): boolean {
  const hasOffset = NOTE_OFFSETS.some((name) => node.properties[name] || isVaried(node, name));
  return !!(node.noteFilter ?? node.noteEvents ?? node.noteTracking) || hasOffset;
}

/** What the curves of a node, of its blend tracks and of its own plug-ins read. */
export function inputsOf({ title }: Survey, node: Node): RtpcInput[] {
  const tracks = node.kind === "blend" ? node.tracks : [];
  const source = node.kind === "sound" && node.source.kind === "plugin" ? [node.source] : [];
  const plugins = [...source, ...(node.effects?.slots ?? [])].flatMap(
    ({ plugin }) => title.plugins.get(plugin) ?? [],
  );
  return [
    ...[node, ...tracks, ...plugins].flatMap(({ rtpcs }) => rtpcs.map(({ input }) => input)),
    ...tracks.flatMap(({ crossfade }) => crossfade ?? []),
  ];
}

/** Every MIDI input that a curve of the title reads. */
export function midiInputsRead(survey: Survey): Set<MidiInput | undefined> {
  return survey.memo("midiInputsRead", () => {
    const { nodes, buses, plugins, modulators, switchGroups } = survey.title;
    const others = [...buses.values(), ...plugins.values(), ...modulators.values()];
    const inputs = [
      ...[...nodes.values()].flatMap((node) => inputsOf(survey, node)),
      ...others.flatMap(({ rtpcs }) => rtpcs.map(({ input }) => input)),
    ];
    const ids = [
      ...inputs.flatMap(({ kind, id }) => (kind === "midi" ? id : [])),
      ...[...switchGroups.values()].flatMap(({ drivenBy }) =>
        drivenBy?.midi ? drivenBy.parameter : [],
      ),
    ];
    return new Set(ids.map((id) => midiInputFor(survey, id)));
  });
}

function answersNotes(survey: Survey, node: Node): boolean {
  const { nodes, plugins } = survey.title;
  const targets = survey.memo(
    "midiTargets",
    () => new Set([...nodes.values()].map(({ midiTarget }) => midiTarget)),
  );
  const source = node.kind === "sound" && node.source.kind === "plugin" && node.source.plugin;
  return (
    targets.has(node.id) ||
    hasNoteRules(node) ||
    inputsOf(survey, node).some(({ kind }) => kind === "midi") ||
    plugins.get(source || 0)?.known?.settings.frequencyMode === "midiNote"
  );
}

/** Whether a node was authored for MIDI: it, or one above or below it, answers to notes. */
export function isInstrument(survey: Survey, id: Id): boolean {
  const node = survey.title.nodes.get(id);
  if (!node || !takesNotes(node)) return false;
  return survey.memo(
    `isInstrument:${id}`,
    () =>
      survey
        .lineage(node)
        .some((at) => survey.memo(`answersNotes:${at.id}`, () => answersNotes(survey, at))) ||
      (isContainer(node) && node.children.some((child) => isInstrument(survey, child))),
  );
}
