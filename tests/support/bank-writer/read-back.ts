import { expect } from "vitest";
import { nameToId } from "../../../compiler/model/names.ts";
import { readBank } from "../../../compiler/read/bank/index.ts";
import { everyFeature } from "./every-feature.ts";
import { writeTitle } from "./index.ts";

export const files = writeTitle(everyFeature);
export const init = readBank(files["Init.bnk"], "Init.bnk", "Init");
export const main = readBank(files["Main.bnk"], "Main.bnk", "Main");

export const node = (name: string) => main.nodes.get(nameToId(name));
export const range = (value: number, min: number, max: number) => ({ value, random: { min, max } });
export const parameter = (name: string) => ({ kind: "parameter", id: nameToId(name) });
export const point = (x: number, y: number, shape = "linear") => ({
  x,
  y: expect.closeTo(y, 6),
  shape,
});
