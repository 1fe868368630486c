import { writeTitle, type TitleFiles } from "../support/bank-writer/index.ts";
import { writePackage } from "../support/package-file.ts";
import { titleWith } from "../support/stored-response.ts";
import {
  bufferOf,
  withHostileBytes,
  withHostileFields,
  withHostileHeaders,
  withHostileJson,
  withHostileText,
  withHostileValues,
} from "./hostile.ts";
import { withHostileObjects } from "./hostile-project.ts";
import {
  BANK_MIDI,
  LIBRARY,
  RESPONSES,
  SPECS,
  STREAMING,
  TITLES,
  titleWithMidi,
  WEMS,
  WIDE_LIBRARY,
} from "./originals.ts";
import { PLUGIN_PROJECTS, PROJECT } from "./project.ts";
import { randomFrom, type Random } from "./random.ts";

function changed(files: TitleFiles, paths: RegExp, change: (bytes: Uint8Array) => Uint8Array) {
  return Object.fromEntries(
    Object.entries(files).map(([path, bytes]) => [path, paths.test(path) ? change(bytes) : bytes]),
  );
}

function packaged(files: TitleFiles, random: Random): TitleFiles {
  const banks = Object.entries(files)
    .filter(([path]) => /^\w+\.bnk$/.test(path))
    .map(([, bytes]) => ({ id: bufferOf(bytes).readUInt32LE(12), bytes }));
  const file = writePackage(banks, [{ id: 1, bytes: WEMS[0], language: 1 }], ["sfx", "french"]);
  return { "Title.pck": withHostileBytes(file, 160, random) };
}

type Kind = (files: TitleFiles, random: Random) => TitleFiles;

const each =
  (paths: RegExp, change: (bytes: Uint8Array, random: Random) => Uint8Array): Kind =>
  (files, random) =>
    changed(files, paths, (bytes) => change(bytes, random));
const anywhere = (bytes: Uint8Array, random: Random) => withHostileBytes(bytes, Infinity, random);

const METADATA = /\.(xml|json|txt|h|wwu|wproj)$/;
const headers = (tags: string, reach: number) => (bytes: Uint8Array, random: Random) =>
  withHostileHeaders(bytes, tags, reach, random);

const OF_ANY_TITLE: Record<string, Kind[]> = {
  metadata: [each(METADATA, withHostileText), each(METADATA, anywhere)],
  media: [each(/\.(bnk|wem)$/, headers("fmt |smpl|cue |data", 64))],
  bank: [
    each(/\.bnk$/, headers("BKHD|DIDX|HIRC|STMG|STID|INIT|ENVS", 32)),
    each(/\.bnk$/, withHostileValues),
  ],
  package: [packaged],
};

const objects =
  (most: number, ...kinds: Parameters<typeof withHostileObjects>[1]): Kind =>
  (files, random) =>
    withHostileObjects(files, kinds, most, random);
const oneFile =
  (paths: RegExp, change: (bytes: Uint8Array, random: Random) => Uint8Array): Kind =>
  (files, random) => {
    const path = random.pick(Object.keys(files).filter((one) => paths.test(one)));
    return path ? { ...files, [path]: change(files[path], random) } : files;
  };

const OF_ANY_PROJECT: Record<string, Kind[]> = {
  values: [objects(4, "values", "values", "properties")],
  structure: [
    objects(6, "references"),
    objects(4, "identities", "kinds"),
    objects(4, "losses", "copies", "moves", "nesting"),
  ],
  originals: [oneFile(/\.(wwu|wproj|wav|mid)$/, anywhere)],
};

const onProject =
  (kind: Kind): Kind =>
  (_, random) =>
    kind(PROJECT, random);
const plugins: Kind = (_, random) => objects(3, "values")(random.pick(PLUGIN_PROJECTS), random);
const midi: Kind = (_, random) => writeTitle(titleWithMidi(anywhere(BANK_MIDI, random)));
const response: Kind = (_, random) =>
  writeTitle(
    titleWith(withHostileBytes(random.pick(RESPONSES), random.pick([56, Infinity]), random)),
  );
const fields: Kind = (_, random) => writeTitle(withHostileFields(random.pick(SPECS), random));
const wem: Kind = (_, random) =>
  changed(STREAMING, /\.wem$/, () =>
    withHostileBytes(random.pick(WEMS), random.pick([120, 120, 400, Infinity]), random),
  );
const library: Kind = (_, random) => each(/\.json$/, withHostileJson)(LIBRARY, random);
const keys: Kind = (_, random) => each(/\.json$/, withHostileJson)(WIDE_LIBRARY, random);
const wav: Kind = (_, random) =>
  changed(LIBRARY, /\.wav$/, (bytes) => withHostileBytes(bytes, 44, random));
const KINDS = {
  ...OF_ANY_TITLE,
  ...Object.fromEntries(
    Object.entries(OF_ANY_PROJECT).map(([name, kinds]) => [name, kinds.map(onProject)]),
  ),
  plugins: [plugins],
  midi: [midi, onProject(oneFile(/\.mid$/, anywhere))],
  response: [response],
  fields: [fields],
  wem: [wem, wem, wem],
  library: [library, library, library, wav],
  keys: [keys, keys],
};

export const KIND_NAMES = Object.keys(KINDS);

function kindsFor(title?: TitleFiles): Record<string, Kind[]> {
  if (!title) return KINDS;
  return Object.keys(title).some((path) => path.endsWith(".wproj")) ? OF_ANY_PROJECT : OF_ANY_TITLE;
}

/** The input for a seed: the given title or a written one, with one kind of file made hostile. */
export function mutant(seed: number, title?: TitleFiles, only?: string[]): TitleFiles {
  const random = randomFrom(seed);
  const table = kindsFor(title);
  const kinds = (only ?? Object.keys(table)).flatMap((name) => table[name]);
  return kinds[seed % kinds.length](title ?? random.pick(TITLES), random);
}
