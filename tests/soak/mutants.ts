import { writeTitle, type TitleFiles } from "../support/bank-writer/index.ts";
import { writePackage } from "../support/package-file.ts";
import {
  bufferOf,
  withHostileBytes,
  withHostileFields,
  withHostileHeaders,
  withHostileJson,
  withHostileText,
  withHostileValues,
} from "./hostile.ts";
import { LIBRARY, SPECS, STREAMING, TITLES, WEMS } from "./originals.ts";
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

const METADATA = /\.(xml|json|txt|h|wwu)$/;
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

const fields: Kind = (_, random) => writeTitle(withHostileFields(random.pick(SPECS), random));
const wem: Kind = (_, random) =>
  changed(STREAMING, /\.wem$/, () =>
    withHostileBytes(random.pick(WEMS), random.pick([120, 120, 400, Infinity]), random),
  );
const library: Kind = (_, random) => each(/\.json$/, withHostileJson)(LIBRARY, random);
const wav: Kind = (_, random) =>
  changed(LIBRARY, /\.wav$/, (bytes) => withHostileBytes(bytes, 44, random));
const KINDS = {
  ...OF_ANY_TITLE,
  fields: [fields],
  wem: [wem, wem, wem],
  library: [library, library, library, library, wav],
};

/** The input for a seed: the given title or a written one, with one kind of file made hostile. */
export function mutant(seed: number, title?: TitleFiles, only?: string[]): TitleFiles {
  const random = randomFrom(seed);
  const kinds = (only ?? Object.keys(title ? OF_ANY_TITLE : KINDS)).flatMap((name) => KINDS[name]);
  return kinds[seed % kinds.length](title ?? random.pick(TITLES), random);
}
