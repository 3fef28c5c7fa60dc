import { Graph, layout, type EdgeLabel, type GraphLabel, type NodeLabel, type Point } from '@dagrejs/dagre';
import { asRecord } from '../../../content/edit/edit.ts';
import { distinctItems, nameOfItem, type EditorModel, type LevelItem } from '../../../content/edit/editor-model.ts';
import { wiresOf, type Wire } from '../../../content/edit/wiring.ts';
import { nounOf } from '../../../rules/language/source-context.ts';
import { truncateText } from '../../format.ts';
import { summariseValue } from '../forms/summarise.ts';

/** The height of a node in pixels. */
export const NODE_HEIGHT = 34;
const CHARACTER_WIDTH = 6.2;
const MAX_CHARACTERS = 30;

interface GraphNode extends Point {
  readonly subject: LevelItem;
  readonly detail: string;
  readonly width: number;
}

/** A connected component of the graph, laid out from left to right. A node's position is its centre. */
interface Cluster {
  readonly width: number;
  readonly height: number;
  readonly nodes: readonly GraphNode[];
  readonly wires: readonly { readonly kind: Wire['kind']; readonly points: readonly Point[] }[];
}

const idOf = ({ set, key }: LevelItem): string => `${set} ${key}`;

function detailOf(model: EditorModel, subject: LevelItem): string {
  const { is, when } = asRecord(model.definitionOf(subject)?.written);
  return truncateText(
    when ? `when ${summariseValue(when)}` : typeof is === 'string' ? is : nounOf(subject.set),
    MAX_CHARACTERS,
  );
}

/** The previous layouts are cached, because most edits leave most clusters unchanged. */
let layoutCache = new Map<string, Cluster>();

/**
 * Splits the wiring into connected components, largest first, and lays each out with dagre. An event with no references
 * is a component of its own.
 */
export function layOutClusters(model: EditorModel): Cluster[] {
  const wires = wiresOf(model);
  const events = model.all('events').filter((event) => model.owns(event));
  const groups = new Map(
    distinctItems([...wires.flatMap(({ from, to }) => [from, to]), ...events]).map((subject) => [
      idOf(subject),
      [subject],
    ]),
  );
  for (const { from, to } of wires) {
    const [mine = [], theirs = []] = [groups.get(idOf(from)), groups.get(idOf(to))];
    if (mine === theirs) continue;
    mine.push(...theirs);
    for (const subject of theirs) groups.set(idOf(subject), mine);
  }
  const before = layoutCache;
  layoutCache = new Map();
  return [...new Set(groups.values())]
    .toSorted((a, b) => b.length - a.length)
    .map((subjects) => {
      const nodes = subjects.map((subject) => ({ subject, detail: detailOf(model, subject) }));
      const inside = wires.filter(({ from }) => groups.get(idOf(from)) === subjects);
      const key = JSON.stringify([nodes, inside]);
      const cluster = before.get(key) ?? arrange(nodes, inside);
      layoutCache.set(key, cluster);
      return cluster;
    });
}

function arrange(nodes: readonly Pick<GraphNode, 'subject' | 'detail'>[], wires: readonly Wire[]): Cluster {
  const graph = new Graph<GraphLabel, NodeLabel, EdgeLabel>({ multigraph: true });
  graph.setGraph({ rankdir: 'LR', nodesep: 8, edgesep: 6, ranksep: 36, marginx: 4, marginy: 4 });
  for (const { subject, detail } of nodes) {
    const width = 22 + CHARACTER_WIDTH * Math.max(1.15 * nameOfItem(subject).length, 0.9 * detail.length);
    graph.setNode(idOf(subject), { width, height: NODE_HEIGHT });
  }
  for (const { from, to, kind } of wires) graph.setEdge(idOf(from), idOf(to), {}, kind);
  layout(graph);
  const { width = 0, height = 0 } = graph.graph();
  return {
    width,
    height,
    nodes: nodes.map((node) => ({ x: 0, y: 0, ...graph.node(idOf(node.subject)), ...node })),
    wires: wires.map(({ from, to, kind }) => ({ kind, points: graph.edge(idOf(from), idOf(to), kind).points ?? [] })),
  };
}
