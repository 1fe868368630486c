import unit from "#unit/game-mix/feed";
import type { Event } from "../../link/records.ts";
import { check, checkOptions, type Rules } from "../checks.ts";
import type { WebAudio } from "../create-audio.ts";
import { codedError } from "../diagnostics.ts";
import { AUDIO_WITH_NODE, ofSameEngine, POSTER } from "../handle-rules.ts";
import type { Emitter, Playing } from "../handles.ts";
import { FEED_SOURCE, nodeOf } from "./feed-source.ts";
import { routingRules, routingOf, type RoutingOptions } from "./routing.ts";

export interface FeedOptions extends RoutingOptions {
  /** The emitter that it sounds from. */
  readonly emitter?: Emitter;
}

/** Every browser takes this many channels. The first pair is Audio Input's. */
const INPUT_CHANNELS = 32;

const FEED: Event = { kind: "event", id: 0, name: "feed", actions: [], endless: true };

interface WideInput {
  readonly merger: ChannelMergerNode;
  readonly freePairs: number[];
}

let inputs: WeakMap<AudioNode, WideInput> | undefined;

function wideInputOf({ context, node }: WebAudio): WideInput {
  inputs ??= new WeakMap();
  if (!inputs.has(node)) {
    const merger = context.createChannelMerger(INPUT_CHANNELS);
    const freePairs = Array.from({ length: INPUT_CHANNELS / 2 - 1 }, (_, index) => index + 1);
    inputs.set(node, { merger, freePairs });
    node.channelCount = INPUT_CHANNELS;
    node.channelInterpretation = "discrete";
    merger.connect(node);
  }
  return inputs.get(node)!;
}

/** @internal */
export function feedRules(audio: WebAudio): Rules<FeedOptions> {
  return { ...routingRules(), emitter: ofSameEngine(audio, POSTER) };
}

/** Plays a node, a media element or a stream into a bus, until the result is stopped. */
export function feed(
  audio: WebAudio,
  source: AudioNode | HTMLMediaElement | MediaStream,
  options: FeedOptions = {},
): Playing {
  check("feed", "audio", audio, AUDIO_WITH_NODE);
  check("feed", "source", source, FEED_SOURCE);
  checkOptions("feed", options, feedRules(audio));
  const { context } = audio;
  const { emitter = audio } = options;
  const routing = routingOf(options);
  const from = nodeOf(context as AudioContext, source);
  if (from.context !== context) throw new TypeError("feed(): source must be on audio.context.");
  const { merger, freePairs } = wideInputOf(audio);
  const pair = freePairs.shift();
  if (!pair) {
    throw codedError("ERR_TOO_MANY_FEEDS", `At most ${INPUT_CHANNELS / 2 - 1} feeds play at once.`);
  }

  // A centred panner folds any source to two channels, and mono at -3 dB each side.
  const stereo = context.createStereoPanner();
  const splitter = context.createChannelSplitter(2);
  from.connect(stereo).connect(splitter);
  for (const side of [0, 1]) splitter.connect(merger, side, 2 * pair + side);

  const playing = emitter.start(FEED, [unit, pair, routing]);
  void playing.ended.then(() => {
    splitter.disconnect();
    freePairs.push(pair);
    // The game may have disconnected its node already, and undoing that twice throws.
    from.connect(stereo);
    from.disconnect(stereo);
  });
  return playing;
}
