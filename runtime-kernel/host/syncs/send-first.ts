import type { Message } from "../../link/protocol.ts";
import { perSession } from "../loading/per-session.ts";
import type { Session } from "../session.ts";

function createFront({ transport }: Session): Message {
  const front: Message = [];
  const post = transport.post.bind(transport);
  transport.post = (message): void => post([...front.splice(0), ...message]);
  return front;
}

/**
 * Puts a command ahead of all that have not left yet. It goes with the next of those, and so must
 * mention no record, whose definition could be among them.
 */
export function sendFirst(session: Session, command: unknown[]): void {
  if (session.disposed) return;
  const [text] = session.linker.encode([...session.prefix, ...command]);
  perSession(session, createFront).push([text]);
}
