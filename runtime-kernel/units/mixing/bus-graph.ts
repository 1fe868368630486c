import type { Bus, Destination, Engine, Outlet } from "../../engine/index.ts";

/** Nothing for the engine's output, which is the one destination that is not a bus. */
function outletOf(destination: Destination): Outlet | undefined {
  return (destination as Partial<Bus>).outlet;
}

/** Whether sound that enters `from` gets to `to`, by outputs and sends. */
export function feeds(from: Destination, to: Bus): boolean {
  return (
    from === to || !!outletOf(from)?.connections.some(({ destination }) => feeds(destination, to))
  );
}

/** Puts each bus ahead of those that it feeds again, after a send has been added to one. */
export function sortBuses({ buses }: Engine): void {
  const lastFirst = new Set<Bus>();
  const visit = (destination: Destination): void => {
    const outlet = outletOf(destination);
    if (!outlet || lastFirst.has(destination as Bus)) return;
    for (const connection of outlet.connections) visit(connection.destination);
    lastFirst.add(destination as Bus);
  };
  for (const bus of buses.splice(0)) visit(bus);
  for (const bus of lastFirst) buses.unshift(bus);
}
