type Vector = readonly [x: number, y: number, z: number];

export interface Box {
  readonly centre: Vector;
  /** Its whole width, height and depth. */
  readonly size: Vector;
  /** A quaternion, about its centre. */
  readonly rotation?: readonly [x: number, y: number, z: number, w: number];
}

export interface Sphere {
  readonly centre: Vector;
  readonly radius: number;
}

export type Shape = Box | Sphere;
