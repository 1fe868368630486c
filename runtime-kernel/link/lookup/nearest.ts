function editDistance(left: string, right: string): number {
  let row = Array.from({ length: right.length + 1 }, (_, index) => index);
  for (let at = 0; at < left.length; at++) {
    const next = [at + 1];
    for (let index = 0; index < right.length; index++) {
      const change = row[index] + Number(left[at] !== right[index]);
      next.push(Math.min(change, row[index + 1] + 1, next[index] + 1));
    }
    row = next;
  }
  return row[right.length];
}

/** The word that is fewest edits away, counting one that merely goes on, as with a unit, as near. */
export function nearest(
  word: string,
  known: Iterable<string>,
  mostEdits = Infinity,
): string | undefined {
  const typed = word.toLowerCase().slice(0, 64);
  let best: { word?: string; distance: number } = { distance: Infinity };
  for (const candidate of known) {
    const lowered = candidate.toLowerCase();
    const edits = editDistance(typed, lowered);
    const distance = lowered.startsWith(typed) ? Math.min(edits, 1 + edits / 100) : edits;
    if (distance < best.distance) best = { word: candidate, distance };
  }
  return best.distance <= mostEdits ? best.word : undefined;
}
