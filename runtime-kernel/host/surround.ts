import worklet from "#unit/worklet";
import { CHANNEL_COUNTS, SURROUND_FILE, SURROUND_UNIT } from "../link/speakers.ts";
import type { UnitCode } from "../link/unit.ts";
import type { AudioOptions } from "./create-audio.ts";
import { addScript } from "./loading/add-units.ts";
import { retrying } from "./loading/retrying.ts";
import type { Session } from "./session.ts";
import type { WebLoader } from "./web-loader.ts";

/**
 * With no bundler plug-in, the code comes as a decoder does: from a file that a compile wrote.
 * That keeps its name through an upgrade, so a cache may hold an earlier version's.
 */
export async function surroundFromFile(session: Session, loader: WebLoader): Promise<UnitCode> {
  const [registry] = worklet.name.split(".");
  const name = `${registry}.${SURROUND_UNIT}`;
  async function addText(): Promise<void> {
    const bytes = await loader.download({ file: SURROUND_FILE } as never);
    if (new TextDecoder().decode(bytes).includes(name)) return addScript(session.context!, bytes);
    throw new Error(`${SURROUND_FILE} is from another version. Compile the title again.`);
  }
  // A counted failure takes the next attempt past the caches. A file that is only run is not seen.
  const add = (): Promise<void> =>
    worklet.text
      ? loader.counted(SURROUND_FILE, addText())
      : loader.runFile(`${SURROUND_FILE}?${registry}`);
  await retrying(add, session.media.lifetime);
  return { kind: "unit", name, linked: true };
}

/** Readies the widest layout that the game wants and the device has, and returns its channels. */
export async function openSpeakers(
  session: Session,
  fetchCode: () => Promise<UnitCode>,
): Promise<number> {
  const { channels: layout, destination } = session.options as AudioOptions;
  const device = session.context!.destination;
  const room = Math.max(device.maxChannelCount, (destination ?? device).channelCount);
  const channels = Math.min(CHANNEL_COUNTS[layout!], room - (room % 2));
  if (channels <= 2) return 2;
  try {
    session.outbox.urgent.push([session.linker.encode([await fetchCode()])[0]]);
  } catch (error) {
    const message = `Output is stereo, as the surround code did not load: ${(error as Error).message}`;
    session.receive(["diagnostic", "ERR_WORKLET_LOAD", message]);
    return 2;
  }
  // A device mixes down to stereo until it is told otherwise. An offline one cannot be told.
  if (session.earlyPosts && channels <= device.maxChannelCount) device.channelCount = channels;
  return channels;
}
