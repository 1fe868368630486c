import type { PluginContext } from "../../engine/plugin.ts";
import { instantiate, type SimdCode } from "../simd/instantiate.ts";
import { BLOCK } from "./mix.ts";

/** A process can have only about a hundred WebAssembly memories, so effects share them. */
const CHUNK_FLOATS = 1 << 20;

/** The same loops twice. They take counts, and places: indices of floats in their memory. */
export interface TwinLoops<Loops> {
  readonly simd: SimdCode<Loops>;
  plain(floats: Float32Array, integers: Int32Array): Loops;
}

interface Region {
  readonly start: number;
  readonly end: number;
}

interface Chunk<Loops> {
  readonly loops: Loops;
  readonly floats: Float32Array;
  /** Those in use, in order. */
  readonly regions: Region[];
}

interface Lease<Loops> extends Region {
  readonly chunk: Chunk<Loops>;
}

/** The WebAssembly memories of one kind of effect in one engine. None grows, so views stay whole. */
class Pool<Loops> {
  readonly #code: SimdCode<Loops>;
  readonly #chunks = new Set<Chunk<Loops>>();
  /** For an effect that is dropped with no `end`, as on a bus that has been removed. */
  readonly #dropped = new FinalizationRegistry<Lease<Loops>>((lease) => this.giveBack(lease));

  constructor(code: SimdCode<Loops>) {
    this.#code = code;
  }

  /** Gives nothing where WebAssembly is refused. */
  lend(size: number, owner: object): Lease<Loops> | undefined {
    for (const chunk of this.#chunks) {
      let start = 0;
      for (let index = 0; index <= chunk.regions.length; index++) {
        const next = chunk.regions[index];
        if (start + size <= (next?.start ?? chunk.floats.length)) {
          const lease = { chunk, start, end: start + size };
          chunk.regions.splice(index, 0, lease);
          this.#dropped.register(owner, lease, lease);
          return lease;
        }
        start = next?.end;
      }
    }
    // Each is as large as all before it, so that there are few.
    const held = [...this.#chunks].reduce((sum, { floats }) => sum + floats.length, 0);
    const simd = instantiate(this.#code, 4 * Math.max(size, held, CHUNK_FLOATS));
    if (!simd) return undefined;
    const floats = new Float32Array(simd.memory.buffer);
    this.#chunks.add({ loops: simd.routines, floats, regions: [] });
    return this.lend(size, owner);
  }

  giveBack(lease: Lease<Loops>): void {
    if (!this.#dropped.unregister(lease)) return;
    const { chunk } = lease;
    chunk.regions.splice(chunk.regions.indexOf(lease), 1);
    if (chunk.regions.length) return;
    // The chunk emptied last is kept for the next effect, and the collector frees any other.
    for (const other of this.#chunks) {
      if (other !== chunk && !other.regions.length) this.#chunks.delete(other);
    }
  }
}

function poolOf<Loops>(context: PluginContext, twins: TwinLoops<Loops>): Pool<Loops> | undefined {
  return context.use?.(() => new Pool(twins.simd), twins);
}

/** Makes a memory with room for `size` floats, ahead of the effects that will use it. */
export function reserve(context: PluginContext, twins: TwinLoops<unknown>, size: number): void {
  const pool = poolOf(context, twins);
  const lease = pool?.lend(size, context);
  if (lease) pool!.giveBack(lease);
}

/** One effect's memory, with the loops that work in it: SIMD wherever that is allowed. */
export class Workspace<Loops> {
  readonly loops: Loops;
  readonly floats: Float32Array;
  /** The same memory. */
  readonly integers: Int32Array;
  readonly #pool?: Pool<Loops>;
  readonly #lease?: Lease<Loops>;
  readonly #limit: number;
  #next: number;

  /** `size` is the most floats that will be taken. */
  constructor(context: PluginContext, twins: TwinLoops<Loops>, size: number) {
    this.#pool = poolOf(context, twins);
    const lease = (this.#lease = this.#pool?.lend(aligned(size), this));
    this.floats = lease?.chunk.floats ?? new Float32Array(aligned(size));
    this.integers = new Int32Array(this.floats.buffer);
    this.loops = lease?.chunk.loops ?? twins.plain(this.floats, this.integers);
    this.#next = lease?.start ?? 0;
    this.#limit = this.#next + aligned(size);
  }

  /** Gives the memory back. Make it the effect's `end`, which also keeps it from being collected. */
  readonly end = (): void => {
    if (this.#lease) this.#pool!.giveBack(this.#lease);
  };

  /** The place of floats that hold whatever was left there. Clearing megabytes would take a block. */
  takeUncleared(count: number): number {
    const place = this.#next;
    this.#next += aligned(count);
    if (this.#next > this.#limit) throw new Error("An effect outgrew its memory.");
    return place;
  }

  /** The place of `count` zeros. */
  take(count: number): number {
    const place = this.takeUncleared(count);
    this.floats.fill(0, place, this.#next);
    return place;
  }

  /** A block for each channel, which both loops and other code can use. */
  blocks(channels: number): Float32Array[] {
    return Array.from({ length: channels }, () => {
      const place = this.take(BLOCK);
      return this.floats.subarray(place, place + BLOCK);
    });
  }
}

/** Rounds up to whole vectors. */
export function aligned(count: number): number {
  return 4 * Math.ceil(count / 4);
}

export function placeOf(block: Float32Array): number {
  return block.byteOffset >>> 2;
}
