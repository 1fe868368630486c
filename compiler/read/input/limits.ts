const MIB = 2 ** 20;

/** Past any of these, input is refused. docs/input.md lists them. */
export const LIMITS = {
  /** Entries in one folder tree, zip or package. */
  files: 500_000,
  folderDepth: 32,
  fileBytes: 2047 * MIB,
  metadataBytes: 256 * MIB,
  /** The bytes taken out of one zip. */
  zipBytes: 2048 * MIB,
  /** A zip may expand by this factor, or to `zipBytesAtAnyRatio`. */
  zipRatio: 100,
  zipBytesAtAnyRatio: 64 * MIB,
  /** Levels of containers, or of buses. */
  nesting: 128,
  /** The nodes of a title with a JSON library, each counted once for every way to it. */
  libraryNodes: 250_000,
};

export function mebibytes(bytes: number): string {
  return `${Math.ceil(bytes / MIB)} MiB`;
}
