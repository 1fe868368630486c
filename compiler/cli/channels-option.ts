import { Option } from "commander";
import { CHANNEL_COUNTS } from "../../runtime-kernel/link/speakers.ts";

export function channelsOption(description: string): Option {
  const option = new Option("--channels <layout>", `${description} (default: stereo)`);
  return option.choices(Object.keys(CHANNEL_COUNTS));
}
