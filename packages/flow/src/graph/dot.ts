import type { Flow } from '../flow.ts';
import { type Box, type Diagram, diagramOf, type Edge, type Figure, type GraphOptions, type Node } from './diagram.ts';
import {
  edgeColors,
  GROUP_COLORS,
  HIGHLIGHT_COLORS,
  isEmphasized,
  nodeColors,
  SERVICE_FRAME,
  SMALL_PRINT,
} from './palette.ts';
import { stackingLinks } from './stacking.ts';
import { elementId, escapeXml, wrap } from './text.ts';

type Attributes = Readonly<Record<string, string | number | undefined>>;

const TITLE_WIDTH = 26;
const SMALL_WIDTH = 34;
const EDGE_WIDTH = 20;

/** The flow in Graphviz's language. */
export const flowToDot = (flow: Flow, options: GraphOptions = {}): string =>
  writeDot(diagramOf(flow, options), options);

export function writeDot(diagram: Diagram, { direction = 'down' }: GraphOptions): string {
  const inputs = new Map<string, number>();
  for (const { to } of diagram.edges) inputs.set(to, (inputs.get(to) ?? 0) + 1);
  const graph = {
    rankdir: direction === 'down' ? 'TB' : 'LR',
    fontname: 'Arial',
    bgcolor: 'white',
    pad: 0.25,
    nodesep: 0.3,
    ranksep: 0.28,
  };
  return [
    'digraph flow {',
    `  graph ${list(graph)}`,
    `  node ${list({ fontname: 'Arial', shape: 'box', margin: '0.16,0.09', height: 0.4 })}`,
    `  edge ${list({ fontname: 'Arial', arrowsize: 0.7 })}`,
    ...indent(contents(diagram.root, 0)),
    ...indent(diagram.edges.map((edge) => edgeStatement(edge, inputs.get(edge.to)!))),
    ...indent(stackingLinks(diagram).map(([from, to]) => `${nodeName(from)} -> ${nodeName(to)} [style="invis"]`)),
    '}\n',
  ].join('\n');
}

const indent = (lines: string[]): string[] => lines.map((line) => `  ${line}`);

/** Only labels hold users' text. They come as Graphviz's HTML, already escaped. */
function list(attributes: Attributes): string {
  const pairs = Object.entries(attributes).filter(([, value]) => value !== undefined);
  return `[${pairs.map(([name, value]) => (name === 'label' && value ? `label=<${value}>` : `${name}="${value}"`)).join(' ')}]`;
}

const nodeName = (id: string): string => `"${elementId(id)}"`;

/** Graphviz reads `\N` as the node's name, even in HTML. */
const labelText = (text: string): string => escapeXml(text.replaceAll('\\', '\\\\'));

function lines(text: string | undefined, width: number, size: number, color: string, tag?: 'b' | 'i'): string[] {
  return wrap(text ?? '', width)
    .map((line) => (tag ? `<${tag}>${labelText(line)}</${tag}>` : labelText(line)))
    .map((line) => `<font point-size="${size}" color="${color}">${line}</font>`);
}

/** A row for each line, since Graphviz spaces lines of mixed sizes unevenly. */
function table(rows: string[], { align = 'center', padding = 0 } = {}): string {
  if (rows.length === 0) return '';
  const cells = rows.map((row) => `<tr><td align="${align}">${row}</td></tr>`).join('');
  return `<table border="0" cellborder="0" cellpadding="${padding}" cellspacing="2">${cells}</table>`;
}

const identity = ({ id, highlight }: Figure, kind: string): Attributes => ({
  id: elementId(id),
  class: highlight ? `${kind} ${highlight}` : kind,
});

function contents({ id, nodes, boxes }: Box, level: number): string[] {
  const services = nodes.filter(({ shape }) => shape === 'service');
  const frame = {
    label: table(lines('Controller services', SMALL_WIDTH, 10, SMALL_PRINT, 'b')),
    style: 'rounded',
    color: SERVICE_FRAME,
    margin: 10,
  };
  return [
    ...nodes.filter(({ shape }) => shape !== 'service').map(nodeStatement),
    ...boxes.flatMap((box) => cluster(box, level + 1)),
    ...(services.length > 0
      ? subgraph(
          `services-${elementId(id)}`,
          { ...frame, class: 'services', id: `services-${elementId(id)}` },
          services.map(nodeStatement),
        )
      : []),
  ];
}

const subgraph = (name: string, attributes: Attributes, body: string[]): string[] => [
  `subgraph "cluster-${name}" {`,
  ...indent([`graph ${list(attributes)}`, ...body]),
  '}',
];

function cluster(box: Box, level: number): string[] {
  const { fill, stroke, text } = box.highlight ? HIGHLIGHT_COLORS[box.highlight] : GROUP_COLORS[level % 2]!;
  const attributes = {
    ...identity(box, 'group'),
    label: table([...lines(box.title, 44, 14, text, 'b'), ...lines(box.note, 60, 10, text, 'i')], { align: 'left' }),
    labeljust: 'l',
    style: box.remote ? 'rounded,filled,dashed' : 'rounded,filled',
    fillcolor: box.highlight ? `${fill}55` : fill,
    color: stroke,
    margin: 14,
  };
  return subgraph(elementId(box.id), attributes, contents(box, level));
}

const OUTLINES: Readonly<Partial<Record<Node['shape'], Attributes>>> = {
  funnel: { shape: 'invtriangle', style: 'filled', width: 0.4, height: 0.32, margin: 0 },
  port: { height: 0.3, margin: '0.16,0.03' },
  'failure-port': { height: 0.3, margin: '0.16,0.03' },
  service: { style: 'filled', width: 2.2, height: 0.3, margin: '0.16,0.04' },
  'closed-group': { shape: 'folder', style: 'filled', margin: '0.2,0.14' },
};

function nodeStatement(node: Node): string {
  const { fill, stroke, text } = nodeColors(node);
  const rows = [
    ...(node.shape === 'service'
      ? lines(node.title, SMALL_WIDTH, 10, text)
      : lines(node.title, TITLE_WIDTH, 12, text, 'b')),
    ...node.details.flatMap((detail) => lines(detail, SMALL_WIDTH, 9, node.highlight ? text : SMALL_PRINT)),
  ];
  const note = lines(node.note, SMALL_WIDTH, 10, text, 'i');
  return `${nodeName(node.id)} ${list({
    ...identity(node, node.shape),
    label: table([...(node.shape === 'funnel' ? [] : rows), ...note]),
    style: node.disabled || node.highlight === 'removed' ? 'rounded,filled,dashed' : 'rounded,filled',
    ...OUTLINES[node.shape],
    fillcolor: fill,
    color: stroke,
    penwidth: isEmphasized(node.highlight) ? 2.2 : 1.1,
  })}`;
}

function edgeStatement(edge: Edge, inputsOfTarget: number): string {
  const { stroke, text } = edgeColors(edge);
  const rows = [...lines(edge.title, EDGE_WIDTH, 10, text), ...lines(edge.note, SMALL_WIDTH, 9, text, 'i')];
  return `${nodeName(edge.from)} -> ${nodeName(edge.to)} ${list({
    ...identity(edge, 'connection'),
    label: table(rows, { padding: 1 }) || undefined,
    color: stroke,
    style: edge.failure || edge.highlight === 'removed' ? 'dashed' : undefined,
    penwidth: isEmphasized(edge.highlight) ? 2.2 : 1.1,
    // The main path runs straight, and a failure's handler stays near it rather than near where all handlers meet.
    weight: inputsOfTarget > 2 ? 1 : edge.failure ? 2 : 6,
  })}`;
}
