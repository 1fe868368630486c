import type { Bus, Modifier } from "../records.ts";

/** A volume in dB and two filters from 0 to 100. */
type SendLevels<Name extends string> = {
  readonly [Key in `${Name}${"Volume" | "LowPass" | "HighPass"}`]?: number;
} & { readonly modifiers?: readonly Modifier[] };

export interface UserSendsSettings extends SendLevels<`userSend${0 | 1 | 2 | 3}`> {
  /** By slot. */
  readonly buses: readonly (Bus | null)[];
}

export type GameSendsSettings = SendLevels<"gameSend">;
