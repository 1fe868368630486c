import { isBus, type Bus, type Destination, type Engine } from "../../engine/index.ts";

/** Whether sound that enters `from` gets to `to`, by outputs and sends. */
export function feeds(from: Destination, to: Bus): boolean {
  if (from === to) return true;
  return isBus(from) && from.outlet.connections.some(({ destination }) => feeds(destination, to));
}

/** Puts each bus ahead of those that it feeds again, after a send has been added to one. */
export function sortBuses({ mixer: { buses } }: Engine): void {
  const unvisited = new Set<Destination>(buses);
  const visit = (bus: Destination): void => {
    if (!isBus(bus) || !unvisited.delete(bus)) return;
    for (const connection of bus.outlet.connections) visit(connection.destination);
    buses.unshift(bus);
  };
  for (const bus of buses.splice(0)) visit(bus);
}
