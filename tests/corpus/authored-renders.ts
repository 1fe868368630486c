// Plays each event from a project and from its banks, and compares what is heard.
import { descriptionKey, nameToId } from "../../compiler/model/names.ts";
import { performCues, stageTitle } from "../../compiler/render/stage.ts";
import { createHeadlessAudio, setLimiter } from "../../runtime-kernel/node/index.ts";
import { energyOf } from "../support/wav-file.ts";

const SECONDS = 6;
const MOST_DECIBELS = 0.5;
/** A rendered effect's tail, and so what follows it in a sequence, may differ by this. */
const MOST_SECONDS = 0.02;
/** Energy over which two levels are worth comparing: one sample at -60 dB. */
const AUDIBLE = 1e-6;
const LACKS_A_FILE = /^WARN_(MISSING_(MEDIA|OBJECT|BUS)|NO_IMPULSE)$/;

/** Many events are silent until a game sets its syncs, so each is also played with all set. */
function scenesOf(title) {
  const nameOf = (...key) => title.descriptions.get(descriptionKey(...key))?.name;
  const set = ["state", "switch"].flatMap((verb) =>
    [...title[`${verb}Groups`].values()].flatMap(({ id, values }) => {
      const [group, name] = [
        nameOf(`${verb}Group`, id),
        nameOf(
          verb,
          values.find((value) => value !== nameToId("None")),
          id,
        ),
      ];
      return group && name ? { seconds: 0, verb, group, name } : [];
    }),
  );
  return [[], set];
}

async function play(stage, cues) {
  const audio = createHeadlessAudio({
    media: (file) => stage.program.mediaFiles.get(file),
    onDiagnostic() {},
  });
  setLimiter(audio, false);
  performCues(stage, audio, cues);
  await audio.flush();
  const energy = energyOf(await audio.finish(SECONDS));
  await audio.dispose();
  return { energy, log: audio.log.toSorted((a, b) => a.sound - b.sound) };
}

function faultOf(ours, theirs) {
  const sounds = ({ log }) => log.map(({ sound }) => sound).join();
  if (sounds(ours) !== sounds(theirs)) return "other sounds";
  const lateness = ours.log.map(({ startTime }, index) =>
    Math.abs(startTime - theirs.log[index].startTime),
  );
  if (Math.max(...lateness) > MOST_SECONDS) return "other times";
  const level = 10 * Math.log10((ours.energy + AUDIBLE) / (theirs.energy + AUDIBLE));
  return Math.abs(level) <= MOST_DECIBELS ? undefined : `${level.toFixed(1)} dB`;
}

/** For each event that both have, with all its files: whether it sounded, and how they differ. */
export async function compareRenders(project, banks) {
  const events = new Set([...banks.events.keys()].filter((id) => project.events.has(id)));
  const stages = [await stageTitle(project, { events }), await stageTitle(banks, { events })];
  const lacking = stages
    .flatMap(({ program }) => program.events)
    .filter(({ reasons }) => reasons.some((code) => LACKS_A_FILE.test(code)));
  const isShared = ({ verb, group, name }) =>
    project[`${verb}Groups`].get(nameToId(group))?.values.includes(nameToId(name));
  const scenes = scenesOf(banks).map((cues) => cues.filter(isShared));
  const results = [];
  for (const { id, name } of stages[0].program.events) {
    if (lacking.some((event) => event.id === id)) continue;
    const result = { name, sounded: false, fault: undefined };
    for (const scene of scenes) {
      const cues = [...scene, { seconds: 0, verb: "post", name: `${id}` }];
      const [ours, theirs] = [await play(stages[0], cues), await play(stages[1], cues)];
      result.sounded ||= theirs.energy > AUDIBLE;
      result.fault ??= faultOf(ours, theirs);
    }
    results.push(result);
  }
  return results;
}
