import type { JSX } from "preact";
import { MOST_ROOMS, newDoor, newRoom, type Doorway, type RoomPlan } from "./floor-plan.ts";
import { doors, doorways, openings, replaced, rooms } from "./scene.ts";
import { Slider } from "./slider.tsx";
import { catalogue, details, put } from "./state.ts";

/** A new room's width as a share of the pad's range, so that three in a row are within earshot. */
const ROOM_SHARE = 0.75;

function removeRoom(room: RoomPlan): void {
  rooms.value = rooms.value.filter((other) => other !== room);
  if (!rooms.value.length) doors.value = [];
}

function RoomControls({ room }: { room: RoomPlan }): JSX.Element {
  const name = `Room ${room.number}`;
  const change = (changes: Partial<RoomPlan>): void =>
    void (rooms.value = replaced(rooms.value, { ...room, ...changes }));
  return (
    <div class="item">
      <div class="title">
        <h3>{name}</h3>
        <select
          aria-label={`${name} reverb`}
          value={room.bus}
          onChange={({ currentTarget }) => change({ bus: +currentTarget.value })}
        >
          <option value={0}>No reverb</option>
          {catalogue
            .value!.buses.filter(({ isAux }) => isAux)
            .map((bus) => (
              <option key={bus.id} value={bus.id}>
                {bus.name}
              </option>
            ))}
        </select>
        <button aria-label={`Remove room ${room.number}`} onClick={() => removeRoom(room)}>
          Remove
        </button>
      </div>
      <Slider
        label={`${name} transmission loss`}
        caption="Transmission loss"
        value={room.loss}
        usual={100}
        onChange={(loss = 100) => change({ loss })}
      />
    </div>
  );
}

function placeOf({ between: [first, second] }: Doorway): string {
  if (!first) return "leads nowhere";
  return `joins room ${first.number} to ${second ? `room ${second.number}` : "the outdoors"}`;
}

function DoorControls({ door }: { door: Doorway }): JSX.Element {
  const { number } = door;
  function remove(): void {
    doors.value = doors.value.filter((other) => other.number !== number);
  }
  return (
    <div class="item">
      <div class="title">
        <h3>
          Door {number} <small>{placeOf(door)}</small>
        </h3>
        <button aria-label={`Remove door ${number}`} onClick={remove}>
          Remove
        </button>
      </div>
      <Slider
        label={`Door ${number} open`}
        caption="Open"
        value={openings.value[number] ?? 100}
        usual={100}
        onChange={(open) => put(openings, number, open)}
      />
    </div>
  );
}

export function Rooms({ range }: { range: number }): JSX.Element {
  function addRoom(): void {
    rooms.value = [...rooms.value, newRoom(rooms.value, range * ROOM_SHARE)];
  }
  function addDoor(): void {
    const door = newDoor(doors.value, rooms.value);
    put(openings, door.number, undefined);
    doors.value = [...doors.value, door];
  }
  const isDry = rooms.value.some(({ bus }) => bus) && !details.value?.usesGameSends;
  return (
    <div class="rooms">
      <div class="buttons">
        <button disabled={rooms.value.length >= MOST_ROOMS} onClick={addRoom}>
          Add room
        </button>
        <button disabled={!rooms.value.length} onClick={addDoor}>
          Add door
        </button>
      </div>
      {isDry && (
        <p class="notice">This event uses no game-defined sends, so it feeds no room's reverb.</p>
      )}
      {rooms.value.map((room) => (
        <RoomControls key={room.number} room={room} />
      ))}
      {doorways.value.map((door) => (
        <DoorControls key={door.number} door={door} />
      ))}
    </div>
  );
}
