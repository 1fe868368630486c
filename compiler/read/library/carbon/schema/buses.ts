import { z } from "zod";
import { SYNC_POINTS } from "../../codes.ts";
import { busType, ducks, stateTransitions, volumeKind } from "../../schema/buses.ts";
import { effect } from "../../schema/effects.ts";
import { send, stateValues } from "../../schema/mixing.ts";
import {
  between,
  coded,
  curve,
  decibels,
  duration,
  list,
  object,
  ref,
  scaling,
  table,
  unused,
  whole,
} from "../../schema/values.ts";
import { routeFields } from "./routes.ts";

const firstVersion = z.literal(1).optional();
const eitherVersion = z.literal([1, 2]).optional();
const u32 = whole(0, 2 ** 32 - 1);

const sendFields = {
  userAuxSends: z.array(send).max(4).default([]),
  reflectionsAuxSend: send.nullish(),
};

const graphBus = object({
  ...unused("auxFlags busVolumeMayIncrease busVolumeActionControlled"),
  type: busType,
  parentBusId: ref.nullish(),
  channelConfig: object({
    ...unused("raw configType channelMask"),
    channelCount: whole(0, 255),
  }).optional(),
  properties: list(object({ id: whole(0, 255), rawValue: u32 })),
  busVolumeDb: decibels.optional(),
  makeUpGainDb: decibels.optional(),
  outputBusVolumeDb: decibels.optional(),
  positioning: object({
    ...unused("flags overrideParent positionType"),
    listenerRelative: z.boolean().default(false),
    pannerType: coded(["direct", "balanceFade", "steering"]).prefault("direct"),
  }).optional(),
  hdr: object({
    ...unused("flags"),
    enabled: z.boolean().default(false),
    exponentialRelease: z.boolean().default(false),
  }).optional(),
  bypassAllEffects: z.boolean().default(false),
  effects: list(
    object({
      ...unused("shareSet"),
      slotIndex: whole(0, 254),
      effectId: ref,
      bypass: z.boolean().default(false),
      rendered: z.boolean().default(false),
    }),
  ),
  requiresProcessing: list(z.string()),
  ...sendFields,
});

const graphEffect = object({
  ...unused("type pluginType companyId pluginClassId"),
  pluginId: ref,
  parameterByteLength: u32.optional(),
  parametersBase64: z.base64(),
  media: list(object({ ...unused("index"), sourceId: ref })),
  controls: table(u32),
});

export const busCatalogs = {
  busRtpcs: object({
    schemaVersion: eitherVersion,
    buses: table(
      z.array(
        object({
          ...curve,
          ...unused("curveId"),
          scaling: scaling.default(2),
          property: volumeKind.default("bus-volume"),
        }),
      ),
    ),
  }).prefault({}),
  busStates: object({
    ...unused("property accumulation unit"),
    schemaVersion: eitherVersion,
    filterBehavior: z.literal("additive").optional(),
    stateTransitions,
    buses: table(
      z.array(
        object({
          ...unused("syncType"),
          groupId: ref.optional(),
          group: ref.optional(),
          effectiveSyncType: coded(SYNC_POINTS).prefault("immediate"),
          states: list(object({ stateId: ref.optional(), state: ref.optional(), ...stateValues })),
        }),
      ),
    ),
  }).prefault({}),
  busDucking: object({
    schemaVersion: firstVersion,
    sources: table(
      object({
        recoveryMs: duration.default(0),
        maxDuckVolumeDb: between(-200, 0).default(-96),
        targets: ducks,
      }),
    ),
  }).prefault({}),
  busEffects: object({ schemaVersion: firstVersion, buses: table(z.array(effect)) }).prefault({}),
  busGraph: object({
    schemaVersion: firstVersion,
    buses: table(graphBus),
    effects: table(graphEffect),
    routes: list(object({ ...routeFields, ...sendFields, outputBusId: ref })),
    sfxRoutes: table(u32),
    musicRoutes: table(u32),
  }).prefault({}),
};

export type GraphBusJson = z.output<typeof graphBus>;
