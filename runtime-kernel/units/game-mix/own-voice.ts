import type { BusRecord, Live, PlayingEvent, SoundRecord, Voice } from "../../engine/index.ts";
import type { VoiceSource } from "../../engine/index.ts";
import type { Routing } from "../../host/game-mix/routing.ts";
import type { Feature } from "../../link/records.ts";

export type LiveRouting = Routing<BusRecord, Live<Feature>>;

const createDefaultBus = (): BusRecord => ({ kind: "bus", id: 0 });

/** Plays a sound whose record is made here, so that nothing of it outlives its voice. */
export function playOwn(
  event: PlayingEvent,
  routing: LiveRouting,
  loops: number,
  open: (voice: Voice) => VoiceSource,
): void {
  const source = { kind: "own", unit: { open: (_: unknown, voice: Voice) => open(voice) } };
  const bus = routing.bus ?? event.engine.use(createDefaultBus);
  const node = { ...routing, kind: "node", id: event.record.id, bus, source, loops };
  event.play(node as unknown as SoundRecord);
}
