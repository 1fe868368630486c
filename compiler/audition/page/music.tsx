import type { JSX } from "preact";
import type { MusicProfile, PlannedMusic } from "../../../runtime-kernel/link/profiler/reports.ts";
import { number, percent } from "./format.ts";
import { nameOf, snapshot } from "./state.ts";

/** More lines than this across the timeline would run together. */
const MOST_LINES = 96;
/** The share of the timeline that the active segment takes. The rest shows what follows it. */
const SEGMENT_SHARE = 0.8;

function Timeline({ music, now }: { music: MusicProfile; now: number }): JSX.Element {
  const { event, segment, playbackSpeed, transitions, stingers } = music;
  const { position = 0, exit = 1, beat = 1, bar = 1, cues = [] } = segment ?? {};
  const place = (seconds: number): string => percent((seconds / exit) * SEGMENT_SHARE);
  const lines = (period: number): number[] => {
    const count = Math.ceil(exit / period - 1e-6);
    return Array.from({ length: count > MOST_LINES ? 0 : count }, (_, index) => index * period);
  };
  const planned = ({ node, time }: PlannedMusic, index: number): JSX.Element => (
    <span
      key={index}
      class="planned"
      style={{ "--start": place(position + (time - now) * playbackSpeed) }}
    >
      {nameOf("node", node)}
    </span>
  );
  const due = (what: string, { node, time }: PlannedMusic): string =>
    `${what} ${nameOf("node", node)}${time > now ? ` in ${(time - now).toFixed(1)} s` : ""}`;
  const counted = Math.max(position, 0);
  const facts = [
    segment
      ? `bar ${Math.floor(counted / bar) + 1}, beat ${Math.floor((counted % bar) / beat) + 1} · ${number(segment.tempo)} bpm`
      : "no segment is playing",
    ...transitions.map((next) => due("transition to", next)),
    ...stingers.map((stinger) => due("stinger:", stinger)),
  ];

  return (
    <div class="timeline">
      <p>
        <b>{event}</b> <span class="quiet">{facts.join(" · ")}</span>
      </p>
      <div class="lanes">
        <small>Segment</small>
        <div class="lane">
          {segment && (
            <span class="segment" style={{ width: place(exit) }}>
              {nameOf("node", segment.id)}
            </span>
          )}
          {segment &&
            lines(beat).map((time) => <i key={time} class="beat" style={{ left: place(time) }} />)}
          {segment &&
            lines(bar).map((time) => <i key={time} class="bar" style={{ left: place(time) }} />)}
          <i class="playhead" style={{ left: place(position) }} />
        </div>
        <small>Cues</small>
        <div class="lane">
          {segment &&
            [{ position: 0, name: "entry" }, ...cues, { position: exit, name: "exit" }].map(
              (cue, index) => (
                <span
                  key={index}
                  class="cue"
                  title={cue.name}
                  style={{ left: place(cue.position) }}
                >
                  {cue.name}
                </span>
              ),
            )}
        </div>
        <small>Transition</small>
        <div class="lane transitions">{transitions.map(planned)}</div>
        <small>Stingers</small>
        <div class="lane stingers">{stingers.map(planned)}</div>
      </div>
    </div>
  );
}

export function Music(): JSX.Element | null {
  const { music = [], time = 0 } = snapshot.value ?? {};
  if (!music.length) return null;
  return (
    <section class="pane music" aria-label="Music">
      {music.map((playing, index) => (
        <Timeline key={index} music={playing} now={time} />
      ))}
    </section>
  );
}
