import type { Bus, Holder, Live, Voice } from "../../engine/index.ts";
import type { DualShelfSettings } from "../../link/mixing/dual-shelf.ts";
import { shelvesOf } from "./shelves.ts";

export function attachToBus(record: Live<DualShelfSettings>, subject: Voice | Bus): void {
  const { engine, outlet } = subject;
  const shelves = shelvesOf(subject);
  outlet.stages.add("settings", () => {
    shelves.dry += engine.value(record, "outputBusShelf", subject);
    shelves.gameSends += engine.value(record, "gameSendShelf", subject);
  });
}

export function attach(record: Live<DualShelfSettings>, voice: Voice, holder: Holder): void {
  if (holder.kind !== "bus") attachToBus(record, voice);
}
