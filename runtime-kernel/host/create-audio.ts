import worklet from "#unit/worklet";
import { BLOCK_FRAMES } from "../engine/math.ts";
import { checkOptions } from "./checks.ts";
import { completeSession, withDefaults } from "./defaults.ts";
import { DEVELOPMENT } from "./development.ts";
import { codedError } from "./diagnostics.ts";
import { Audio } from "./handles.ts";
import type { NetworkOptions } from "./loading/downloads.ts";
import { audioRules } from "./option-rules.ts";
import { keepRunning } from "./page/keep-running.ts";
import { Session, type SessionOptions } from "./session.ts";
import { webLoader } from "./web-loader.ts";

export interface AudioOptions extends SessionOptions, NetworkOptions {
  /** The URL of the generated `media` folder. The page's own folder by default. */
  mediaUrl?: string | URL;
  /** The URL of the unit files, under the `bankroll-files` export condition. */
  workletUrl?: string | URL;
  /** Whether a suspended context is resumed as soon as the browser allows: true by default. */
  autoResume?: boolean;
  /** A context of the game's own, which may be an offline one. */
  context?: BaseAudioContext;
  /** Where the mix goes. The context's destination by default. */
  destination?: AudioNode;
}

/** An engine that runs in an AudioWorklet. */
export interface WebAudio extends Audio {
  readonly context: BaseAudioContext;
  /** The worklet, whose output is the mix. */
  readonly node: AudioWorkletNode;
}

/** Long enough for a busy audio thread to hear that it is disposed of. */
const WIND_DOWN_MS = 100;

/** Starts an engine. It does not wait for a gesture: sound begins with the first one. */
export async function createAudio(options: AudioOptions = {}): Promise<WebAudio> {
  checkOptions("createAudio", options, audioRules());
  if (typeof AudioWorkletNode === "undefined") {
    throw codedError(
      "ERR_NO_WORKLET",
      DEVELOPMENT
        ? "No AudioWorklet here. Serve the page over https or from localhost."
        : "No AudioWorklet without https.",
    );
  }
  options = withDefaults(options);
  const given = options.context ?? options.destination?.context;
  const context = given ?? new AudioContext();
  const lifetime = new AbortController();
  const loader = webLoader(context, options, lifetime.signal);
  let node: AudioWorkletNode | undefined;

  const session = new Session(
    {
      ...loader,
      post: (message) =>
        node!.port.postMessage(
          message,
          message.flatMap(([, payload = []]) => payload.map(({ buffer }) => buffer)),
        ),
      async close(): Promise<void> {
        lifetime.abort();
        if (node) {
          // A context can hold on to a finished node, and through this handler to the session.
          node.port.onmessage = null;
          node.port.postMessage(0);
          node.port.close();
          node.disconnect();
        }
        // WebKitGTK can crash if a context is closed while sound still reaches its destination.
        if (context.state === "running") await new Promise((go) => setTimeout(go, WIND_DOWN_MS));
        if (!given && context.state !== "closed") await (context as AudioContext).close();
      },
    },
    { ...options },
  );
  session.context = context;
  if (!("startRendering" in context)) keepRunning(session, options.autoResume);

  try {
    session.linker.need(worklet);
    // If the game closes the context meanwhile, the browser may never answer.
    await new Promise((resolve, reject) => {
      session.cleanUps.push(() => reject(codedError("ERR_WORKLET_LOAD", "The context is closed.")));
      session.transport.addUnits(session.linker.newUnits.splice(0)).then(resolve, reject);
    });
    await completeSession(session, loader);
    const isWide = options.channels && options.channels !== "stereo";
    const { renderQuantumSize = BLOCK_FRAMES } = context as { renderQuantumSize?: number };
    if (isWide || renderQuantumSize !== BLOCK_FRAMES) await loader.complete?.();
    const channels = isWide ? await loader.openSpeakers!() : 2;
    // The processor is registered under the name of the build, with which each unit's name starts.
    node = new AudioWorkletNode(context, worklet.name.split(".")[0], {
      outputChannelCount: [channels],
      // The engine's own options are among those that are plain values.
      processorOptions: {
        ...Object.fromEntries(
          Object.entries(options).filter(([, value]) => Object(value) !== value),
        ),
        seed: options.seed ?? Math.random() * 2 ** 32,
      },
    });
  } catch (error) {
    await session.dispose();
    throw error;
  }
  node.port.onmessage = ({ data }): void => {
    // A game's callback that throws must not lose those after it.
    for (const notification of data) queueMicrotask(() => session.receive(notification));
  };
  node.onprocessorerror = (event): void => {
    const lead = DEVELOPMENT ? "The audio thread has stopped: " : "";
    session.receive(["diagnostic", "ERR_RUNTIME_FAULT", lead + (event.message || event.type)]);
    for (const id of session.endings.keys()) session.receive(["ended", id, "failed"]);
    // Nothing would ever answer it again.
    void session.dispose();
  };
  node.connect(options.destination ?? context.destination);
  return Object.assign(new Audio(session, 0), { context, node });
}
