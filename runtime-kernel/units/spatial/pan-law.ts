const { PI } = Math;

/**
 * Each speaker is this far from straight ahead. Beyond it a source is hard to that side.
 * @inferred
 */
const SPEAKER_ANGLE = PI / 4;
/** An arc narrower than this is a point. */
const NARROWEST = 1e-4;

function wrapped(angle: number): number {
  return angle - 2 * PI * Math.round(angle / (2 * PI));
}

/** Right power less left power, from -1 to 1, for a point. The rear mirrors the front. */
function balanceAt(azimuth: number): number {
  const fromAxis = PI / 2 - Math.abs(Math.abs(azimuth) - PI / 2);
  return Math.sign(azimuth) * (fromAxis < SPEAKER_ANGLE ? Math.sin(2 * fromAxis) : 1);
}

/** The integral of `balanceAt` from straight ahead. */
function balanceUpTo(azimuth: number): number {
  const angle = Math.abs(wrapped(azimuth));
  if (angle < SPEAKER_ANGLE) return (1 - Math.cos(2 * angle)) / 2;
  if (angle < PI - SPEAKER_ANGLE) return 0.5 + angle - SPEAKER_ANGLE;
  return (1 + PI + Math.cos(2 * angle)) / 2;
}

/** How a direction becomes a balance. */
export interface PanLaw {
  readonly at: typeof balanceAt;
  readonly upTo: typeof balanceUpTo;
}

const SPEAKERS: PanLaw = { at: balanceAt, upTo: balanceUpTo };

/** That integral round a ring of sources which `spread` draws in towards `azimuth`. */
function balanceRound(angle: number, azimuth: number, spread: number, { upTo }: PanLaw): number {
  const turns = Math.round(angle / (2 * PI));
  const whole = turns && upTo(azimuth + spread * PI) - upTo(azimuth - spread * PI);
  return (upTo(azimuth + spread * wrapped(angle)) + turns * whole) / spread;
}

/**
 * The share of one channel's power that goes to the right speaker. At a spread of 1 the channel is
 * an arc round the listener, reaching `reach` to either side of `centre`. At 0 it is a point at
 * `azimuth`.
 */
export function rightShare(
  azimuth: number,
  spread: number,
  centre: number,
  reach: number,
  law = SPEAKERS,
): number {
  const offset = centre - azimuth;
  const half = Math.max(reach, NARROWEST);
  const balance =
    spread < NARROWEST
      ? law.at(azimuth)
      : (balanceRound(offset + half, azimuth, spread, law) -
          balanceRound(offset - half, azimuth, spread, law)) /
        (2 * half);
  return Math.min(Math.max((1 + balance) / 2, 0), 1);
}
