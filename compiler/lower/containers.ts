import type { BlendContainer, RandomSequenceContainer, SwitchContainer } from "../model/nodes.ts";
import type { Code } from "./code.ts";
import { lowerBlend } from "./nodes/containers/blend.ts";
import { lowerRandomSequence } from "./nodes/containers/random-sequence.ts";
import { lowerSwitch } from "./nodes/containers/switch.ts";
import type { Lowering } from "./lowering.ts";

export function lowerContainer(
  lowering: Lowering,
  container: RandomSequenceContainer | SwitchContainer | BlendContainer,
): Code {
  switch (container.kind) {
    case "randomSequence":
      return lowerRandomSequence(lowering, container);
    case "switch":
      return lowerSwitch(lowering, container);
    case "blend":
      return lowerBlend(lowering, container);
  }
}
