import type { PluginContext } from "../../engine/plugin.ts";
import type { SidechainSettings } from "../../link/effects/sidechain.ts";
import { BLOCK } from "../dsp/mix.ts";
import { choose } from "../dsp/numbers.ts";
import { SidechainMix } from "./mix.ts";

type Scopes = WeakMap<object, Map<number, SidechainMix>>;

const SCOPES = ["global", "emitter"] as const;

/** The global mixes are under the map itself. */
function createScopes(): Scopes {
  return new WeakMap();
}

/** One effect's way to a Sidechain Mix. Where there is no engine, the mix is silent. */
export class SidechainPort {
  readonly #context: PluginContext;
  readonly #scopes: Scopes;
  readonly #id: number;
  readonly #isGlobal: boolean;
  readonly #stereo = [new Float32Array(BLOCK), new Float32Array(BLOCK)];
  readonly #mono = this.#stereo.slice(0, 1);

  constructor(context: PluginContext, { sidechain, sidechainScope }: SidechainSettings) {
    this.#context = context;
    this.#scopes = context.use?.(createScopes) ?? createScopes();
    this.#id = sidechain ?? 0;
    this.#isGlobal = choose(sidechainScope ?? "global", SCOPES) === "global";
  }

  send(buffers: Float32Array[], frames: number, mixChannels: number): void {
    const mix = this.#mix();
    mix.channels = mixChannels;
    mix.add(buffers, this.#context.frame?.() ?? 0, frames);
  }

  /** A buffer for each of the mix's channels, which the next call overwrites. */
  receive(frames: number): Float32Array[] {
    const mix = this.#mix();
    const buffers = mix.channels === 1 ? this.#mono : this.#stereo;
    mix.read(buffers, this.#context.frame?.() ?? 0, frames);
    return buffers;
  }

  /** It is looked up each time, since an idle bus can pass to another emitter. */
  #mix(): SidechainMix {
    const scopes = this.#scopes;
    const scope = (!this.#isGlobal && this.#context.gameObject?.()) || scopes;
    if (!scopes.has(scope)) scopes.set(scope, new Map());
    const mixes = scopes.get(scope)!;
    if (!mixes.has(this.#id)) mixes.set(this.#id, new SidechainMix(this.#context.sampleRate));
    return mixes.get(this.#id)!;
  }
}
