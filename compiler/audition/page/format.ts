export function number(value: number, digits = 4): string {
  return `${+value.toPrecision(digits)}`.replace("-", "−");
}

/** The engine's silence is −200 dB, to which other gains may then add. */
const SILENT_DECIBELS = -150;

export function decibels(value: number): string {
  if (value <= SILENT_DECIBELS) return "−∞ dB";
  const text = Math.abs(value).toFixed(1);
  return `${+text ? (value < 0 ? "−" : "+") : ""}${text} dB`;
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

export function bytes(count: number): string {
  return count < 1e6 ? `${Math.ceil(count / 1000)} kB` : `${(count / 1e6).toFixed(1)} MB`;
}

/** Null is endless. */
export function duration(seconds: number | null | undefined): string {
  if (seconds === undefined) return "";
  return seconds === null ? "endless" : `${seconds.toFixed(seconds < 10 ? 2 : 1)} s`;
}

export function percent(share: number): string {
  return `${Math.min(Math.max(share, 0), 1) * 100}%`;
}
