export type BandType =
  "lowShelf" | "peaking" | "highShelf" | "lowPass" | "highPass" | "bandPass" | "notch";

interface Band<Kind> {
  /** A band without this key is off for good. */
  On: boolean;
  Type: Kind;
  /** Hz, 20 to 20000. */
  Frequency: number;
  /** dB, for shelves and peaking. */
  Gain: number;
  /** Not used by shelves or by plain low-pass and high-pass. */
  Q: number;
}

/** Equaliser bands as flat keys: a band named `band1` has `band1On`, `band1Type` and so on. */
export type BandSettings<Name extends string, Kind = BandType> = {
  [Key in keyof Band<Kind> as `${Name}${Key}`]?: Band<Kind>[Key];
};
