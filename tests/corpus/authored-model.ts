// Compares the model that a project gives with the one that Wwise's banks of it give.
import { descriptionKey } from "../../compiler/model/names.ts";
import { OBJECT_KINDS } from "../../compiler/read/title/merge.ts";
import { heard } from "./authored-heard.ts";

/** Equal but for the rounding of a 32-bit float, or of a time to the sample. */
function isClose(a, b, path) {
  const isId = Number.isInteger(a) && Number.isInteger(b);
  const slack = /seconds$|time$|duration$|\.x$|start$|end$|phase$/i.test(path) ? 1e-3 : 1e-4;
  return isId ? a === b : Math.abs(a - b) <= Math.max(slack, Math.abs(a) * 1e-5);
}

function differences(project, banks, path = "") {
  if (typeof project === "number" && typeof banks === "number" && isClose(project, banks, path))
    return [];
  const areObjects = [project, banks].every((value) => value && typeof value === "object");
  if (!areObjects || project.length !== banks.length) {
    return project === banks ? [] : [{ path, project, banks }];
  }
  return Object.keys({ ...project, ...banks }).flatMap((key) =>
    differences(project[key], banks[key], path ? `${path}.${key}` : key),
  );
}

/** A length in seconds, since the project's media keeps its rate where Wwise would choose one. */
function mediaShape(title, id) {
  const shape = title.media.get(id)?.[0].audio.shape;
  if (!shape) return undefined;
  const { channels, sampleRate, frames, loop, markers, gains } = shape;
  return {
    channels,
    seconds: frames / sampleRate,
    loop: { start: (loop?.start ?? 0) / sampleRate, end: (loop?.end ?? frames) / sampleRate },
    markers: markers.map(({ frame, label }) => ({ label, time: frame / sampleRate })),
    downmix: gains?.downmix ?? 0,
  };
}

/** Objects that the banks lack are left out: a set may lack a bank, and an event may be in none. */
export function modelDifferences(project, banks) {
  const found = [];
  const compare = (kind, id, ours, theirs) => {
    const key = descriptionKey(kind, id);
    const name = (project.descriptions.get(key) ?? banks.descriptions.get(key))?.name ?? id;
    found.push(...differences(ours, theirs).map((each) => ({ kind, name, ...each })));
  };
  for (const [field, kind] of OBJECT_KINDS) {
    for (const [id, theirs] of banks[field]) {
      const ours = project[field].get(id);
      // Banks also hold ShareSets and sounds that no event uses.
      if (!ours && ["node", "plugin", "attenuation", "modulator"].includes(kind)) continue;
      compare(kind, id, ours && heard(kind, ours, banks), heard(kind, theirs, banks));
    }
  }
  for (const id of banks.media.keys()) {
    if (project.media.has(id)) compare("media", id, mediaShape(project, id), mediaShape(banks, id));
  }
  compare("settings", "", heard("settings", project.settings), heard("settings", banks.settings));
  return found;
}
