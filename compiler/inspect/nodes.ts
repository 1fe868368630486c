import { isContainer, type DecisionTree, type Node } from "../model/nodes.ts";
import type { Title } from "../model/title.ts";
import type { Id } from "../model/values.ts";
import { groupLabel, label, noteLines, pathLines, valueLabel } from "./labels.ts";
import { noteFacts } from "./midi.ts";
import { ancestorsOf, mixingLines, propertiesOf, routeLine, rtpcLine } from "./mixing.ts";
import { musicContents } from "./music.ts";
import { line, phrase, prefixed, type Contents, type Outline } from "./outline.ts";
import { sourceLines } from "./sources.ts";
import { looping, randomised, rounded, words } from "./units.ts";

const DEFAULT_WEIGHT = 50;

/** Outlines the nodes under one event. A node that has been shown is only named again. */
export class NodeOutlines {
  readonly #title: Title;
  readonly #shown = new Set<Id>();

  constructor(title: Title) {
    this.#title = title;
  }

  /** A node that an action plays, with what it inherits and where it goes. */
  played(id: Id): Outline {
    const title = this.#title;
    const node = title.nodes.get(id);
    if (!node || this.#shown.has(id)) return this.#node(id);
    const ancestors = ancestorsOf(title, node);
    const inherited = ancestors.map((ancestor) =>
      line(
        phrase(
          `inside ${this.#heading(ancestor)}`,
          ...noteFacts(ancestor),
          ...propertiesOf(ancestor),
        ),
        mixingLines(title, ancestor),
      ),
    );
    const bus = node.outputBus
      ? undefined
      : ancestors.find(({ outputBus }) => outputBus)?.outputBus;
    const { text, children } = this.#node(id);
    return line(text, [
      ...pathLines(title, "node", id),
      ...children,
      ...inherited,
      ...(bus ? [routeLine(title, bus)] : []),
    ]);
  }

  tree({ groups, paths }: DecisionTree, outline = (id: Id): Outline => this.#node(id)): Outline[] {
    return paths.map(({ keys, node }) => {
      const path = groups.map(
        (group, index) =>
          `${groupLabel(this.#title, group)}=${valueLabel(this.#title, group, keys[index] ?? 0)}`,
      );
      return prefixed(`${path.join(", ")}: `, outline(node));
    });
  }

  #heading(node: Node): string {
    const kind = node.kind === "randomSequence" ? node.order : words(node.kind);
    return `${kind}${isContainer(node) ? " container" : ""} ${label(this.#title, "node", node.id)}`;
  }

  #node(id: Id): Outline {
    const title = this.#title;
    const node = title.nodes.get(id);
    if (!node) return line(id === 0 ? "nothing" : `${label(title, "node", id)}: in no bank`);
    if (this.#shown.has(id)) return line(`${this.#heading(node)}, as above`);
    this.#shown.add(id);
    const { facts, lines } = this.#contents(node);
    return line(phrase(this.#heading(node), ...facts, ...noteFacts(node), ...propertiesOf(node)), [
      ...noteLines(title, "node", id),
      ...lines,
      ...mixingLines(title, node),
      ...(node.outputBus ? [routeLine(title, node.outputBus)] : []),
    ]);
  }

  #contents(node: Node): Contents {
    const title = this.#title;
    const nodes = (ids: Id[]): Outline[] => ids.map((id) => this.#node(id));
    switch (node.kind) {
      case "sound": {
        const localised = Object.values(node.sourceByLanguage ?? {});
        return {
          facts: [looping(node.loops)],
          lines: (localised.length > 0 ? localised : [node.source]).flatMap((source) =>
            sourceLines(title, source),
          ),
        };
      }
      case "actorMixer":
        return { facts: [], lines: nodes(node.children) };
      case "randomSequence": {
        const isRandom = node.order !== "sequence";
        const transition = `${words(node.transition)} ${randomised(node.transitionDuration, " s")}`;
        const isTimed = node.transition !== "none" && node.transition !== "sampleAccurate";
        return {
          facts: [
            node.continuous ? "continuous" : "step",
            node.continuous && looping(node.loops),
            node.continuous &&
              node.transition !== "none" &&
              (isTimed ? transition : words(node.transition)),
            isRandom && node.avoidRepeats > 0 && `avoids the last ${node.avoidRepeats}`,
          ],
          lines: node.playlist.map(({ node: id, weight }) =>
            prefixed(
              isRandom && weight !== DEFAULT_WEIGHT ? `weight ${rounded(weight)}: ` : "",
              this.#node(id),
            ),
          ),
        };
      }
      case "switch":
        return {
          facts: [
            `on ${node.group.kind} ${groupLabel(title, node.group)}`,
            node.continuous && "continuous",
          ],
          lines: node.cases.map(({ value, nodes: ids }) =>
            line(
              `${valueLabel(title, node.group, value)}${value === node.defaultValue ? " (default)" : ""}`,
              nodes(ids),
            ),
          ),
        };
      case "blend": {
        const tracks = node.tracks.map(({ rtpcs, crossfade, children }, index) => {
          const driver =
            crossfade &&
            `crossfades on ${label(title, crossfade.kind === "modulator" ? "modulator" : "parameter", crossfade.id)}`;
          const members = children.map(({ node: id, gain }) =>
            prefixed(
              gain.length > 0
                ? `${rounded(gain[0].x)} to ${rounded(gain[gain.length - 1].x)}: `
                : "",
              this.#node(id),
            ),
          );
          return line(phrase(`track ${index + 1}`, driver), [
            ...members,
            ...rtpcs.map((rtpc) => rtpcLine(title, rtpc)),
          ]);
        });
        return {
          facts: [],
          lines: [...tracks, ...nodes(node.children.filter((id) => !this.#shown.has(id)))],
        };
      }
      default:
        return musicContents(title, node, {
          node: (id) => this.#node(id),
          instrument: (id) => this.played(id),
          tree: (tree) => this.tree(tree),
        });
    }
  }
}
