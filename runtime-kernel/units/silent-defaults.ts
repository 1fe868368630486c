// Only reads what the engine has worked out, so that development sounds as production does.
import { fadeGain, INAUDIBLE_DECIBELS, isBus } from "../engine/index.ts";
import type { Engine, Live, Outlet, PlayingEvent, SyncRecord, Voice } from "../engine/index.ts";
import type { ParameterNames } from "../host/silent-defaults.ts";
import type { RtpcSettings } from "../link/syncs/rtpc.ts";
import { curveAt } from "./modifiers/curve.ts";

type Rtpc = Live<RtpcSettings>;

/** A game may post first, and set its parameters in the frames that follow. */
const GRACE_SECONDS = 1;
/** A parameter that can add less than this only trims a sound, and does not silence it. */
const SILENCING_DECIBELS = 40;
/** What the sound must reach with another value for the default to be the whole cause. */
const PLAINLY_HEARD_DECIBELS = -60;
const LEVELS = ["volume", "makeUpGain", "busVolume", "outputBusVolume"];

/** Of the loudest way to the output, in dB. */
function levelThrough({ volume, connections, tap }: Outlet): number {
  const ways = connections.map(
    ({ volume: own, destination }) =>
      own + (isBus(destination) ? levelThrough(destination.outlet) : 0),
  );
  return volume + 20 * Math.log10(tap?.gain() ?? 1) + Math.max(...ways);
}

const levelOf = (voice: Voice): number =>
  levelThrough(voice.outlet) + 20 * Math.log10(fadeGain(voice));

/** The curves on a voice's level whose parameter nothing has set, by that parameter. */
function unsetCurves({ engine, emitter, event, holders }: Voice): Map<SyncRecord, Rtpc[]> {
  const curves = new Map<SyncRecord, Rtpc[]>();
  for (const rtpc of holders.flatMap(
    ({ modifiers = [] }) => modifiers as readonly object[] as Rtpc[],
  )) {
    const { input, property } = rtpc;
    // A built-in parameter is read from the scene.
    if (input?.kind !== "parameter" || input.unit?.read || !LEVELS.includes(property)) continue;
    if ([engine, emitter, event].some(({ values }) => values.has(input.key))) continue;
    curves.set(input, [...(curves.get(input) ?? []), rtpc]);
  }
  return curves;
}

/** The parameters whose defaults alone keep a silent voice from being heard, each with a better value. */
function culprits(voice: Voice): [parameter: SyncRecord, value: number][] {
  const found: [SyncRecord, number][] = [];
  let level = levelOf(voice);
  for (const [parameter, curves] of unsetCurves(voice)) {
    const at = (x: number): number => curves.reduce((sum, curve) => sum + curveAt(curve, x), 0);
    const values = curves.flatMap(({ points }) => points.map(([x]) => x));
    const best = values.reduce((one, other) => (at(other) > at(one) ? other : one));
    const gain = at(best) - at(parameter.defaultValue ?? 0);
    if (gain < SILENCING_DECIBELS) continue;
    level += gain;
    found.push([parameter, best]);
  }
  return level >= PLAINLY_HEARD_DECIBELS ? found : [];
}

function causeOf(voice: Voice, names: ParameterNames): string | undefined {
  const causes = culprits(voice).map(([{ id, defaultValue = 0 }, value]) => {
    const name = id in names ? JSON.stringify(names[id]) : id;
    return `parameter ${name} still has its default of ${defaultValue} (try ${value})`;
  });
  return causes.length ? `It is inaudible because ${causes.join(", and ")}.` : undefined;
}

/** A post of which nothing has been heard yet. */
interface Unheard {
  readonly voices: Set<Voice>;
  /** How long it has had a voice to judge. */
  frames: number;
  cause?: string;
}

export function command(engine: Engine, names: ParameterNames): void {
  const unheard = new Map<PlayingEvent, Unheard>();
  const seen = new WeakSet<PlayingEvent>();
  const warned = new Set<string>();
  let lastFrame = engine.now;

  function judge(post: Unheard, event: PlayingEvent): void {
    const voices = [...post.voices].filter(
      (voice) => voice.ended || !(voice.waiting || voice.clock.isHalted),
    );
    if (voices.some((voice) => levelOf(voice) >= INAUDIBLE_DECIBELS))
      return void unheard.delete(event);
    if (voices.length) {
      post.frames += engine.now - lastFrame;
      post.cause = voices.map((voice) => causeOf(voice, names)).find(Boolean);
    }
    for (const voice of voices) if (voice.ended) post.voices.delete(voice);
    if (!event.ended && post.frames < engine.frames(GRACE_SECONDS)) return;
    unheard.delete(event);
    // One that the game has stopped may never have been meant to sound.
    if (!post.cause || event.stopping || warned.has(event.record.name)) return;
    warned.add(event.record.name);
    engine.report("WARN_SILENT_DEFAULT", post.cause, event);
  }

  engine.observe({
    attached(voice) {
      const { event } = voice;
      if (!seen.has(event)) unheard.set(event, { voices: new Set(), frames: 0 });
      seen.add(event);
      unheard.get(event)?.voices.add(voice);
    },
    afterBlock() {
      unheard.forEach(judge);
      lastFrame = engine.now;
    },
  });
}
