import type { Session } from "./session.ts";

/** Messages are unpacked on the audio thread, where a larger one can cause a dropout. */
const SLICE_CHARACTERS = 32_000;

/** If more is waiting, the result resolves when the engine has applied this slice. */
export function sendSlice({ outbox, transport, handlers }: Session): Promise<void> | undefined {
  const { commands } = outbox;
  let count = 0;
  for (let size = 0; count < commands.length && size < SLICE_CHARACTERS; count++) {
    size += commands[count][0].length;
  }
  const slice = outbox.take(count);
  if (!commands.length) return void transport.post(slice);
  return new Promise((resolve) => {
    handlers.slice = resolve;
    transport.post([...slice, [JSON.stringify(["echo", "slice"])]]);
  });
}
