import unit from "#unit/rooms/build";
import doors from "#unit/rooms/doors";
import type { Box } from "../../link/spatial/shapes.ts";
import { check, checkOptions, numberFrom, SECONDS, type Rule } from "../checks.ts";
import { AUDIO } from "../handle-rules.ts";
import type { Audio } from "../handles.ts";
import { isUsable, within } from "../numbers.ts";
import type { Session } from "../session.ts";
import { Room } from "./rooms.ts";
import { checkedBox } from "./shapes.ts";

export interface PortalOptions {
  /** Two rooms, or one and the outdoors. */
  readonly between: readonly [Room, Room?];
  /** From shut at 0 to 1, the default. */
  readonly open?: number;
}

export class Portal {
  readonly #session: Session;
  readonly #id: number;

  /** @internal */
  constructor(session: Session, id: number) {
    this.#session = session;
    this.#id = id;
  }

  /** Moves its door evenly to `amount`, from shut at 0 to 1. One that is not finite is ignored. */
  setOpen(amount: number, seconds = 0.25): void {
    check("setOpen", "seconds", seconds, SECONDS);
    if (!isUsable(this.#session, "setOpen", "amount", amount)) return;
    this.#session.send([doors, this.#id, within(amount, 0, 1), seconds]);
  }

  dispose(): void {
    this.#session.send([unit, this.#id, "remove"]);
  }
}

function roomsOf(session: Session): Rule {
  const isRoom = (room: unknown): boolean =>
    room instanceof Room && room.emitter.session === session;
  return {
    expects: "one room, or two different ones, of the same engine",
    isType: (rooms) =>
      Array.isArray(rooms) && isRoom(rooms[0]) && (rooms[1] === undefined || isRoom(rooms[1])),
    isInRange: (rooms: Room[]) => rooms.length < 3 && rooms[0] !== rooms[1],
  };
}

/** An opening in a wall. Its box stands across the wall, and the rooms blend over its depth. */
export function createPortal(audio: Audio, box: Box, options: PortalOptions): Portal {
  const call = "createPortal";
  check(call, "audio", audio, AUDIO);
  const { session } = audio;
  const solid = checkedBox(call, "box", box);
  checkOptions(call, options, { between: roomsOf(session), open: numberFrom(0, 1) });
  const { between, open = 1 } = options;
  check(call, "options.between", between, roomsOf(session));
  const id = ++session.lastId;
  session.send([
    unit,
    id,
    "portal",
    solid,
    open,
    between[0].emitter.id,
    between[1]?.emitter.id ?? 0,
  ]);
  return new Portal(session, id);
}
