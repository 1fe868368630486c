/** The suite's number for each channel of a bus: 1 and 2 are the front pair, and 12 the LFE. */
export function speakersOf(channels: number): number[] {
  if (channels === 4) return [1, 2, 4, 5];
  // A mono signal is heard from the front pair, and takes the left's settings.
  return [1, 2, 3, 12, 4, 5, 6, 7].slice(0, channels);
}

const PAIRS = [
  [1, 2],
  [4, 5],
  [6, 7],
];

/** For each channel, the other of its left and right pair, or else itself. */
export function partnersOf(channels: number): number[] {
  const speakers = speakersOf(channels);
  return speakers.map((speaker, channel) => {
    const pair = PAIRS.find((each) => each.includes(speaker));
    const partner = speakers.findIndex((other) => other !== speaker && pair?.includes(other));
    return partner < 0 ? channel : partner;
  });
}
