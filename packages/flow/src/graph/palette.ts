import type { Edge, Highlight, Node, Shape } from './diagram.ts';

export interface Colors {
  readonly fill: string;
  readonly stroke: string;
  readonly text: string;
}

export const SERVICE_FRAME = '#e4ddcf';
const INK = '#1e293b';
export const SMALL_PRINT = '#5b6b80';

const SHAPE_COLORS: Readonly<Record<Shape, Colors>> = {
  source: { fill: '#e6f6f8', stroke: '#3b9aa8', text: INK },
  processor: { fill: '#ffffff', stroke: '#8797ad', text: INK },
  sink: { fill: '#eef0fb', stroke: '#7580c4', text: INK },
  service: { fill: '#faf8f4', stroke: '#c4b9a3', text: '#57503f' },
  port: { fill: '#475569', stroke: '#475569', text: '#ffffff' },
  'failure-port': { fill: '#b4453c', stroke: '#b4453c', text: '#ffffff' },
  funnel: { fill: '#cbd5e1', stroke: '#8797ad', text: INK },
  'closed-group': { fill: '#f1f5f9', stroke: '#64748b', text: INK },
};

export const HIGHLIGHT_COLORS: Readonly<Record<Highlight, Colors>> = {
  added: { fill: '#dcfce7', stroke: '#16a34a', text: '#14532d' },
  removed: { fill: '#fee2e2', stroke: '#dc2626', text: '#7f1d1d' },
  changed: { fill: '#fef3c7', stroke: '#d97706', text: '#78350f' },
  active: { fill: '#dbeafe', stroke: '#2563eb', text: '#1e3a8a' },
  failed: { fill: '#fee2e2', stroke: '#dc2626', text: '#7f1d1d' },
  muted: { fill: '#f8fafc', stroke: '#cbd5e1', text: '#8492a6' },
};

/** Nested groups take turns. */
export const GROUP_COLORS: readonly Colors[] = [
  { fill: '#fdfefe', stroke: '#cbd5e1', text: '#334155' },
  { fill: '#f5f8fb', stroke: '#cbd5e1', text: '#334155' },
];

const EDGE: Colors = { fill: 'none', stroke: '#64748b', text: '#475569' };
const FAILURE_EDGE: Colors = { fill: 'none', stroke: '#d39089', text: '#a8554d' };

export const nodeColors = ({ highlight, shape, disabled }: Node): Colors =>
  highlight ? HIGHLIGHT_COLORS[highlight] : disabled ? HIGHLIGHT_COLORS.muted : SHAPE_COLORS[shape];

export const edgeColors = ({ highlight, failure }: Edge): Colors =>
  highlight ? HIGHLIGHT_COLORS[highlight] : failure ? FAILURE_EDGE : EDGE;

export const isEmphasized = (highlight: Highlight | undefined): boolean =>
  highlight !== undefined && highlight !== 'muted';
