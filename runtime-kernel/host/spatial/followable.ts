import { isObject, type Rule } from "../checks.ts";
import type { Vector } from "./set-positions.ts";

/** Sixteen numbers, with the translation at 12, 13 and 14. */
type Matrix = ArrayLike<number>;

interface Point {
  readonly x: number;
  readonly y: number;
  readonly z: number;
}

interface ThreeObject {
  readonly matrixWorld: { readonly elements: Matrix };
  updateWorldMatrix?(parents: boolean, children: boolean): void;
  readonly geometry?: {
    readonly boundingBox: { readonly min: Point; readonly max: Point } | null;
    computeBoundingBox(): void;
  };
}

interface BabylonNode {
  getWorldMatrix(): { readonly m: Matrix };
  getBoundingInfo?(): {
    readonly boundingBox: { readonly minimum: Point; readonly maximum: Point };
  };
}

interface PlayCanvasNode {
  getWorldTransform(): { readonly data: Matrix };
}

/** An object of three.js, Babylon or PlayCanvas, or anything with a `worldMatrix`. */
export type Followable = (
  ThreeObject | BabylonNode | PlayCanvasNode | { readonly worldMatrix: Matrix }
) & {
  /** Once this is true, it is no longer followed. */
  isDisposed?(): boolean;
};

export const FOLLOWABLE: Rule = {
  expects: "an object with matrixWorld, getWorldMatrix(), getWorldTransform() or worldMatrix",
  isType: (value) => isObject(value) && worldMatrixOf(value as Followable)?.length === 16,
};

export function worldMatrixOf(object: Followable): Matrix {
  if ("matrixWorld" in object) return object.matrixWorld?.elements;
  if ("getWorldMatrix" in object) return object.getWorldMatrix().m;
  if ("getWorldTransform" in object) return object.getWorldTransform().data;
  return object.worldMatrix;
}

/** The middle of its bounding box, in its own coordinates. */
export function boundsCentreOf(object: Followable): Vector {
  const { geometry } = object as ThreeObject;
  if (geometry?.boundingBox === null) geometry.computeBoundingBox();
  const box = (object as BabylonNode).getBoundingInfo?.().boundingBox;
  const min = box?.minimum ?? geometry?.boundingBox?.min;
  const max = box?.maximum ?? geometry?.boundingBox?.max;
  if (!min || !max) {
    throw new TypeError("follow(): options.centre must be [x, y, z], as there is no bounding box.");
  }
  return [(min.x + max.x) / 2, (min.y + max.y) / 2, (min.z + max.z) / 2];
}
