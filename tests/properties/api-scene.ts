import * as api from "bankroll/node";
import { vi } from "vitest";
import type { TitleSpec } from "../support/bank-writer/index.ts";
import { compiled } from "../support/compiled.ts";
import { FADE, IN_3D, level } from "../support/positioned.ts";

/** What the bystander, a loop on an emitter and a bus of its own, puts on each side. */
export const BYSTANDER = 0.125;

const rtpcs = (["volume", "pitch", "lowPass"] as const).map((property) => ({
  parameter: "speed",
  property,
  scaling: "none" as const,
  points: [[0, 0] as [number, number], [100, 6] as [number, number]],
}));

export const SCENE_TITLE: TitleSpec = {
  buses: [{ name: "calm" }, { name: "busy" }, { name: "hall", kind: "auxBus" }],
  attenuations: { range: { curves: { dryVolume: FADE }, cone: {} } },
  parameters: { speed: { ramp: { kind: "slew", up: 100, down: 50 } } },
  states: { mood: ["calm", "tense"] },
  switches: { floor: ["wood", "stone"] },
  triggers: ["hit"],
  events: {
    bystander: { ...level(BYSTANDER, BYSTANDER), outputBus: "calm" },
    engine: {
      ...level(0.01),
      outputBus: "busy",
      usesGameSends: true,
      rtpcs,
      positioning: { ...IN_3D, attenuation: "range" },
    },
    radio: { external: "message", outputBus: "busy" },
  },
  nodes: [{ name: "line", ...level(0.01), loops: 1, outputBus: "busy" }],
  dialogueEvents: { greet: { groups: ["floor"], paths: { wood: "line" } } },
};
const compiledTitle = await compiled(SCENE_TITLE);

/** Stands for any of the browser's objects: it has the given members, and any method. */
function lookalike(members = {}) {
  const object = new Proxy(members, {
    get: (known, name) =>
      name in known || typeof name === "symbol" || ["then", "kind"].includes(name)
        ? known[name]
        : () => lookalike(),
  });
  return object;
}

export function stubPage() {
  const page = Object.assign(new EventTarget(), { createElement: () => lookalike({ style: {} }) });
  const stream = lookalike({ getTracks: () => [lookalike()] });
  vi.stubGlobal("document", Object.assign(page, { hidden: false, body: lookalike() }));
  vi.stubGlobal("navigator", { mediaDevices: { getUserMedia: async () => stream } });
  vi.stubGlobal("requestAnimationFrame", () => 1);
  vi.stubGlobal("cancelAnimationFrame", () => {});
}

export const samples = (value = 0.01) => ({
  sampleRate: 48_000,
  channels: [new Float32Array(4800).fill(value)],
});

/** A running engine, with one of everything that a call can take. `named` is a `names.ts`. */
export async function createScene(named?) {
  const title: typeof compiledTitle = named ?? compiledTitle;
  const diagnostics = [];
  api.interceptAudio({ media: (file) => compiledTitle.program.mediaFiles.get(file) });
  const audio = await (named ?? api).createAudio({ onDiagnostic: (one) => diagnostics.push(one) });
  const { context } = audio;
  const createNode = () => lookalike({ context, stream: lookalike({ getTracks: () => [] }) });
  Object.assign(audio, { node: createNode() });
  for (const kind of ["ChannelMerger", "ChannelSplitter", "StereoPanner", "MediaStreamSource"]) {
    context[`create${kind}`] = createNode;
  }
  Object.assign(context, {
    createMediaStreamDestination: createNode,
    createGain: () => Object.assign(createNode(), { gain: {} }),
  });

  const bystander = audio.emitter().post(title.Events.bystander);
  const emitter = audio.emitter();
  emitter.setPosition(1, 0, -1);
  const room = api.createRoom(audio, { centre: [2, 0, 0], size: [3, 3, 3] });
  const door = { centre: [0.5, 0, 0], size: [0.2, 1, 1] } as const;
  const far = { centre: [9, 0, 0], radius: 1 } as const;
  return {
    ...title,
    room,
    otherRoom: api.createRoom(audio, far),
    portal: api.createPortal(audio, door, { between: [room] }),
    zone: api.createReverbZone(audio, far, { bus: title.Buses.hall }),
    audio,
    diagnostics,
    bystander,
    emitter,
    playing: emitter.post(title.Events.engine),
    sound: await api.createSound(audio, samples()),
    listener: api.createListener(audio),
    ownBus: api.createBus(),
    analyser: api.createAnalyser(emitter, { fftSize: 32 }),
    profiler: api.profile(audio, { onLog() {} }),
    node: createNode(),
    element: lookalike({ appendChild() {} }),
    canvas: lookalike({ getContext: () => lookalike({ canvas: { width: 8, height: 8 } }) }),
  };
}

export type Scene = Awaited<ReturnType<typeof createScene>>;
