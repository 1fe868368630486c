import { roomVerb, type TitleSpec } from "../bank-writer/index.ts";
import { beacon, ventilation } from "./sounds.ts";

const positioning = {
  listenerRelative: true,
  spatialisation: "position",
  attenuationEnabled: true,
  attenuation: "deck_range",
  diffraction: true,
} as const;

/** What the starter's walkable scene plays. */
export const deck = {
  buses: [
    { name: "cabin_reverb", kind: "auxBus", effects: [roomVerb(-96.3, -14)] },
    { name: "hangar_reverb", kind: "auxBus", effects: [roomVerb(-96.3, -10, 3.5)] },
  ],
  attenuations: {
    deck_range: {
      curves: {
        dryVolume: [
          [0, 0],
          [8, -10],
          [40, -Infinity],
        ],
        gameSendVolume: [
          [0, 0],
          [40, -Infinity],
        ],
        spread: [
          [0, 100],
          [2, 20],
          [40, 20],
        ],
      },
    },
  },
  events: {
    deck_beacon: {
      outputBus: "ship",
      loops: 0,
      volume: -3,
      usesGameSends: true,
      positioning,
      ...beacon(),
    },
    deck_air: { outputBus: "ship", loops: 0, volume: -18, positioning, ...ventilation() },
  },
} satisfies TitleSpec;
