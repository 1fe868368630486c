import type { z } from "zod";
import { decibels, list, ref } from "../../schema/values.ts";

export const routeFields = {
  outputBusId: ref.optional(),
  busPathIds: list(ref),
  authoredBusVolumeDb: decibels.default(0),
  authoredBusMakeUpGainDb: decibels.default(0),
  authoredOutputBusVolumeDb: decibels.default(0),
};

export const leafFields = { ...routeFields, matchIds: list(ref) };

export type LeafJson = z.output<z.ZodObject<typeof leafFields>>;
