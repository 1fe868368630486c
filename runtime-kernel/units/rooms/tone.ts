import type { Engine, Voice } from "../../engine/index.ts";
import { sceneOf } from "../spatial/scene.ts";
import { Envelopment } from "./envelopment.ts";
import { Muffling } from "./muffling.ts";
import { featureOf, forEveryVoice } from "./subjects.ts";
import { RoomFilling } from "./route.ts";

/** Keeps a tone that was authored in 2D to its room, which it would otherwise be heard beyond. */
function confine(voice: Voice, filling: RoomFilling): void {
  const { outlet } = voice;
  const envelopment = new Envelopment(voice, filling, voice.source.channels);
  const muffling = new Muffling(envelopment.hearing);
  outlet.stages.add("position", () => {
    const route = envelopment.pan();
    if (!route.apart) return;
    const { volumes, dryLowPass, dryHighPass } = muffling.hear(envelopment.spot, route);
    for (const connection of outlet.connections) connection.volume += volumes[0];
    outlet.lowPass += dryLowPass;
    outlet.highPass += dryHighPass;
  });
}

export function watchTones(engine: Engine): void {
  const scene = sceneOf(engine);
  forEveryVoice(engine, (voice) => {
    const [{ extent }] = scene.placement(voice.emitter).spots;
    if (extent instanceof RoomFilling && !featureOf(voice.node, "positioning"))
      confine(voice, extent);
  });
}
