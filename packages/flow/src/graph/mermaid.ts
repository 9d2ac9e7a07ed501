import type { Flow } from '../flow.ts';
import { allBoxes, type Box, diagramOf, type GraphOptions, type Node, type Shape } from './diagram.ts';
import { type Colors, edgeColors, GROUP_COLORS, HIGHLIGHT_COLORS, isEmphasized, nodeColors } from './palette.ts';
import { wrap } from './text.ts';

const WIDTH = 30;

const BRACKETS: Readonly<Record<Shape, readonly [string, string]>> = {
  source: ['(', ')'],
  processor: ['(', ')'],
  sink: ['(', ')'],
  service: ['{{', '}}'],
  port: ['([', '])'],
  'failure-port': ['([', '])'],
  funnel: ['[\\', '/]'],
  'closed-group': ['[[', ']]'],
};

/** Mermaid reads Markdown, HTML, icons and directives within labels, so all but plain words become character codes. */
const escape = (text: string): string =>
  text.replace(/[^\p{L}\p{N} ,.()/-]|^[-\d]/gu, (character) => `#${character.codePointAt(0)};`);

const label = (...texts: (string | undefined)[]): string =>
  `"${
    texts
      .flatMap((text) => wrap(text ?? '', WIDTH))
      .map(escape)
      .join('<br>') || ' '
  }"`;

const paint = ({ fill, stroke, text }: Colors): string => `fill:${fill},stroke:${stroke},color:${text}`;

/** The flow as a Mermaid flowchart, such as GitHub draws in Markdown. */
export function flowToMermaid(flow: Flow, options: GraphOptions = {}): string {
  const { root, edges } = diagramOf(flow, options);
  const boxes = allBoxes(root);
  const nodes = boxes.flatMap((box) => box.nodes);
  // Short names, because Mermaid refuses a text of more than 50,000 characters.
  const names = new Map([...nodes, ...boxes].map(({ id }, index) => [id, `n${index + 1}`]));
  const classOf = (node: Node): string => (node.highlight ?? (node.disabled ? 'muted' : node.shape)).replace('-', '_');

  function nodeLine(node: Node): string {
    const [open, close] = BRACKETS[node.shape];
    const text = node.shape === 'funnel' ? label(node.note) : label(node.title, ...node.details, node.note);
    return `${names.get(node.id)}${open}${text}${close}:::${classOf(node)}`;
  }

  const contents = (box: Box, level: number): string[] =>
    [
      ...box.nodes.map(nodeLine),
      ...box.boxes.flatMap((inner) => [
        `subgraph ${names.get(inner.id)} [${label(inner.title, inner.note)}]`,
        ...contents(inner, level + 1),
        'end',
        `style ${names.get(inner.id)} ${paint(inner.highlight ? HIGHLIGHT_COLORS[inner.highlight] : GROUP_COLORS[level % 2]!)}`,
      ]),
    ].map((line) => `  ${line}`);

  const links = edges.map(({ from, to, title, note, failure, highlight }) => {
    const arrow = failure || highlight === 'removed' ? '-.->' : isEmphasized(highlight) ? '==>' : '-->';
    return `${names.get(from)} ${arrow}${title || note ? `|${label(title, note)}|` : ''} ${names.get(to)}`;
  });
  const linkStyles = edges.flatMap((edge, index) =>
    edge.highlight ? `linkStyle ${index} stroke:${edgeColors(edge).stroke}` : [],
  );
  const classes = new Set(nodes.map((node) => `classDef ${classOf(node)} ${paint(nodeColors(node))}`));
  return [
    `flowchart ${options.direction === 'right' ? 'LR' : 'TB'}`,
    ...contents(root, 1),
    ...[...links, ...linkStyles, ...classes].map((line) => `  ${line}`),
    '',
  ].join('\n');
}
