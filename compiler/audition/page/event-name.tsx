import type { JSX } from "preact";

const KEPT_CHARACTERS = 7;

/** Long names often differ only at their ends, so one that does not fit loses its middle. */
export function EventName({ name = "" }: { name?: string }): JSX.Element {
  const characters = Array.from(name);
  const ending = characters.splice(-KEPT_CHARACTERS).join("");
  return (
    <span class="name shortened" title={name}>
      <span>{characters.join("")}</span>
      <span>{ending}</span>
    </span>
  );
}
