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

const OF_ANY_TITLE: Kind[] = [
  each(/\.(xml|json|txt|h|wwu)$/, withHostileText),
  each(/\.(xml|json|txt|h|wwu)$/, anywhere),
  each(/\.(bnk|wem)$/, (bytes, random) =>
    withHostileHeaders(bytes, "fmt |smpl|cue |data", 64, random),
  ),
  each(/\.bnk$/, (bytes, random) =>
    withHostileHeaders(bytes, "BKHD|DIDX|HIRC|STMG|STID|INIT|ENVS", 32, random),
  ),
  each(/\.bnk$/, withHostileValues),
  packaged,
];

const fields: Kind = (_, random) => writeTitle(withHostileFields(random.pick(SPECS), random));
const wem: Kind = (_, random) =>
  changed(STREAMING, /\.wem$/, () =>
    withHostileBytes(random.pick(WEMS), random.pick([120, 120, 400, Infinity]), random),
  );
const library: Kind = (_, random) => each(/\.json$/, withHostileJson)(LIBRARY, random);
const wav: Kind = (_, random) =>
  changed(LIBRARY, /\.wav$/, (bytes) => withHostileBytes(bytes, 44, random));
const KINDS = [...OF_ANY_TITLE, fields, wem, wem, wem, library, library, library, library, wav];

/** The input for a seed: the given title or a written one, with one kind of file made hostile. */
export function mutant(seed: number, title?: TitleFiles): TitleFiles {
  const random = randomFrom(seed);
  const kinds = title ? OF_ANY_TITLE : KINDS;
  return kinds[seed % kinds.length](title ?? random.pick(TITLES), random);
}
