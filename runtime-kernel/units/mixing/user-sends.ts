import type { Bus, Holder, Live, Voice } from "../../engine/index.ts";
import type { UserSendsSettings } from "../../link/mixing/sends.ts";
import { Send, sendProperties } from "./send.ts";

type UserSends = Live<UserSendsSettings>;

function connect(record: UserSends, subject: Voice | Bus): void {
  const { engine, outlet } = subject;
  for (const [slot, bus] of record.buses.entries()) {
    if (!bus) continue;
    const send = new Send(engine, engine.mixer.bus(bus, subject.listener), "user");
    const properties = sendProperties(`userSend${slot}`);
    outlet.connections.push(send);
    outlet.stages.add("sends", () => send.reset(record, properties, subject));
  }
}

export function attach(record: UserSends, voice: Voice, holder: Holder): void {
  // A bus sends its sum, not each voice that it carries.
  if (holder.kind !== "bus") connect(record, voice);
}

export function attachToBus(record: UserSends, bus: Bus): void {
  connect(record, bus);
}
