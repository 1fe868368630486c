import type { Effect, PluginContext } from "../../engine/plugin.ts";
import { addBlock, copyBlock, createBlock } from "./mix.ts";
import { Smoother } from "./smoother.ts";

/**
 * Lets an effect follow the settings that size its buffers. When one changes, the input fades over
 * to a new effect, and the old one rings out. A further change first fades out that ringing, so no
 * more than two ever run.
 */
export function remadeOnChange<Settings extends object>(
  sizing: readonly (keyof Settings)[],
  create: (context: PluginContext, settings: Settings) => Effect<Settings>,
  context: PluginContext,
  initial: Settings,
): Effect<Settings> {
  const [arriving, departing, ringing] = [0, 0, 0].map(() => new Smoother(context.sampleRate));
  const block = createBlock(context.channels);
  let current = create(context, initial);
  let madeWith = { ...initial };
  let wanted: Settings | undefined;
  let old: Effect<Settings> | undefined;
  let oldFrames = 0;

  function remake(settings: Settings): void {
    old = current;
    current = create(context, settings);
    madeWith = { ...settings };
    wanted = undefined;
    arriving.jump(0).set(1);
    departing.jump(1).set(0);
    ringing.jump(1);
    oldFrames = departing.remaining + old.tail();
  }

  return {
    update(settings: Settings): void {
      wanted = undefined;
      for (let i = 0; i < sizing.length; i++) {
        if (settings[sizing[i]] !== madeWith[sizing[i]]) wanted = settings;
      }
      current.update(settings);
    },
    process(channels: Float32Array[], frames: number): void {
      if (wanted && !old) remake(wanted);
      if (!old) return current.process(channels, frames);

      if (wanted) ringing.set(0);
      copyBlock(channels, block, frames);
      departing.scale(block, frames);
      old.process(block, frames);
      ringing.scale(block, frames);
      arriving.scale(channels, frames);
      current.process(channels, frames);
      addBlock(block, channels, frames);
      oldFrames -= frames;
      if (oldFrames > 0 && ringing.peak()) return;
      old.end?.();
      old = undefined;
    },
    tail: () => Math.max(current.tail(), old ? oldFrames : 0),
    end(): void {
      old?.end?.();
      current.end?.();
    },
  };
}
