// Code is compiled when it is first called, and all of a reverb's takes several blocks' time. So once
// one has been loaded, it is run on silence, a little after each block.
import type { Engine } from "../../engine/index.ts";
import type { Effect, PluginContext } from "../../engine/plugin.ts";
import { takeSteps, type Steps } from "../rehearsal/steps.ts";
import { instantiate, PAGE_BYTES } from "../simd/instantiate.ts";
import { BLOCK, blendBlock, copyBlock, createBlock, SideBlend } from "./mix.ts";
import { PreDelay } from "./pre-delay.ts";
import { Smoother } from "./smoother.ts";
import { TapLine, tapTable } from "./tap-line.ts";
import type { TapLoops } from "./loops/taps.ts";
import { reserve, Workspace, type TwinLoops } from "./workspace.ts";

export type { Steps };

/** Enough for one of each part. */
const FLOATS = 1 << 17;

const createBegun = (): Set<object> => new Set();

/** Runs a script once for each engine. */
export function rehearse(engine: Engine, script: (context: PluginContext) => Steps): void {
  const context: PluginContext = {
    sampleRate: engine.sampleRate,
    channels: 2,
    use: (create, key) => engine.use(create, key),
    isFixed: () => true,
    random: () => 0,
    setParameter(): void {},
    downstreamVolume: () => 0,
  };
  const begun = engine.use(createBegun);
  if (!begun.has(script)) takeSteps(engine, script(context));
  begun.add(script);
}

/** What both reverbs are made of. Returns a workspace for their other parts. */
export function* commonParts<Loops extends TapLoops>(
  context: PluginContext,
  twins: TwinLoops<Loops>,
  reserved: number = FLOATS,
): Steps<Workspace<Loops>> {
  const { sampleRate } = context;
  const block = createBlock(2);
  const preDelay = new PreDelay(sampleRate, 2, 1);
  yield preDelay.set(1);
  yield preDelay.process(block, BLOCK);
  const gain = new Smoother(sampleRate);
  const blend = new SideBlend(sampleRate);
  yield gain.set(1);
  yield blend.setSpread(90);
  yield blend.process(block, BLOCK);
  yield copyBlock(block, block, BLOCK);
  yield blendBlock(block, gain, block, gain, BLOCK);

  yield instantiate(twins.simd, PAGE_BYTES);
  yield new Workspace(context, twins, BLOCK).end();
  yield reserve(context, twins, reserved);
  const space = new Workspace(context, twins, FLOATS);
  const [samples] = space.blocks(1);
  yield;
  const line = new TapLine(space, 2 * BLOCK);
  const taps = tapTable(space, [[0, 1]]);
  yield;
  yield line.write(samples, BLOCK);
  yield line.addTaps(taps, samples, BLOCK);
  return space;
}

/** Plays silence through a whole effect, and ends it. */
export function* dryRun<Settings>(effect: Effect<Settings>, blocks: number): Steps {
  const block = createBlock(2);
  for (let count = 0; count < blocks; count++) {
    yield;
    effect.process(block, BLOCK);
  }
  yield effect.end?.();
}
