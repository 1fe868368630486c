import type { EffectSlots, Mixable } from "../../../model/nodes.ts";
import type { Property } from "../../../model/values.ts";
import type { Authored } from "../document/authored.ts";
import type { Reading } from "../reading.ts";
import { readRtpcs, readStates, type ControlOf } from "./controls.ts";
import { readPlugin } from "./plugin.ts";

/** Before Wwise 2023.1, an object had four slots, as properties of its own. */
export const OLDER_SLOTS = [0, 1, 2, 3];

interface AuthoredSlot {
  slot: number;
  effect: Authored;
  bypassed: boolean;
  rendered: boolean;
}

/** The slots that hold an effect on this platform. */
export function slotsOf(owner: Authored): AuthoredSlot[] {
  const listed = owner.list("Effects").map((each, slot) => ({
    slot,
    effect: each.reference("Effect"),
    bypassed: each.flag("Bypass"),
    rendered: each.flag("Render"),
  }));
  const older = OLDER_SLOTS.map((slot) => ({
    slot,
    effect: owner.reference(`Effect${slot}`),
    bypassed: owner.flag(`BypassEffect${slot}`),
    rendered: owner.flag(`RenderEffect${slot}`),
  }));
  return [...listed, ...older].filter((each): each is AuthoredSlot => !!each.effect?.included);
}

export function readEffectSlots(reading: Reading, owner: Authored): EffectSlots {
  const slots = slotsOf(owner).map(({ effect, ...slot }) => ({
    ...slot,
    plugin: slot.rendered ? 0 : reading.use(reading.objects.plugins, effect, readPlugin),
  }));
  return { bypassAll: slots.length > 0 && owner.flag("BypassEffect"), slots };
}

/** The model keeps the controls of a slot's bypass with its owner's. */
export function addEffectControls(reading: Reading, mixable: Mixable, owner: Authored): void {
  for (const [index, slot] of owner.list("Effects").entries()) {
    const bypass: ControlOf<Property> = (name) =>
      name === "Bypass" ? [`bypassEffect${index}`, "or"] : undefined;
    mixable.rtpcs.push(...readRtpcs(reading, slot, bypass));
    for (const [group, { states }] of readStates(slot, bypass, owner).entries()) {
      for (const state of states) {
        const known = mixable.states[group].states.find(({ id }) => id === state.id);
        if (known) Object.assign(known.values, state.values);
        else mixable.states[group].states.push(state);
      }
    }
  }
}
