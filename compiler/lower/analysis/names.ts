import type { Event } from "../../model/events.ts";
import type { Node } from "../../model/nodes.ts";
import type { Id } from "../../model/values.ts";
import type { Place, Survey } from "./survey.ts";

/** Its Wwise name, or a stable one made from its ID. */
export function eventName(survey: Survey, { id }: Event): string {
  return survey.describe("event", id).name ?? `event_${id}`;
}

/** The file that a media was made from, without its folders or extension. */
export function mediaName(survey: Survey, id: Id): string | undefined {
  return survey.describe("media", id).name?.replace(/^.*[\\/]|\.\w+$/g, "");
}

export function cueName(survey: Survey, id: Id): string | undefined {
  const names = survey.memo("cueNames", () => {
    const cues = [...survey.title.nodes.values()].flatMap((node) =>
      node.kind === "musicSegment" ? node.cues : [],
    );
    return new Map(cues.filter(({ name }) => name).map((cue) => [cue.id, cue.name]));
  });
  return names.get(id);
}

/** By node, the name of the first event that plays it. */
function playersOf(survey: Survey): Map<Id, string> {
  const players = new Map<Id, string>();
  for (const { id, actions } of [...survey.title.events.values()].sort((a, b) => a.id - b.id)) {
    const { name } = survey.describe("event", id);
    for (const action of actions) {
      if (name && action.kind === "play" && !players.has(action.node))
        players.set(action.node, name);
    }
  }
  return players;
}

/** The whole words that all names start with. */
function sharedStart(names: string[]): string | undefined {
  const [first = [], ...others] = names.map((name) => name.split(/[\W_]+|(?<=[a-z])(?=[A-Z\d])/));
  const differs = first.findIndex((word, at) => others.some((words) => words[at] !== word));
  return (differs < 0 ? first : first.slice(0, differs)).join(" ") || undefined;
}

function inferredName(survey: Survey, node: Node): string | undefined {
  const player = survey.memo("players", () => playersOf(survey)).get(node.id);
  if (player) return player;
  if ("children" in node) {
    const names = node.children.flatMap((id) => suggestedName(survey, { kind: "node", id }) ?? []);
    // A segment's tracks are layers of one thing, where other children are alternatives.
    return (node.kind !== "musicSegment" && sharedStart(names)) || names[0];
  }
  const source = node.kind === "sound" ? node.source : node.clips[0]?.source;
  return source && "media" in source ? mediaName(survey, source.media) : undefined;
}

/** An object's name. Metadata names few nodes, so one may go by its event, file or children. */
export function suggestedName(survey: Survey, { kind, id }: Place): string | undefined {
  const { name } = survey.describe(kind, id);
  const node = kind === "node" && survey.title.nodes.get(id);
  return name ?? (node ? survey.memo(`name:${id}`, () => inferredName(survey, node)) : undefined);
}

/** What a designer calls a node's kind. */
export function roleOfNode(node: Node | undefined): string {
  if (node?.kind === "randomSequence") return node.order === "sequence" ? "sequence" : "random";
  return node?.kind ?? "missing";
}
