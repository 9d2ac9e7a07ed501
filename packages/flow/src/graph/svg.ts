import type { Flow } from '../flow.ts';
import { allBoxes, type Diagram, diagramOf, type GraphOptions } from './diagram.ts';
import { writeDot } from './dot.ts';
import { displayable, elementId, escapeXml } from './text.ts';

/** All with the widths of Arial, by which Graphviz measures. */
const FONTS = 'Arial, Liberation Sans, Helvetica, sans-serif';

let graphviz: ReturnType<(typeof import('@viz-js/viz'))['instance']> | undefined;

/**
 * An `<svg>` element with no script, style sheet or link, to save or to put in a page. Each node, group and connection
 * is a `<g>` whose `id` is `elementId(id)`, whose `data-id` is its identifier, and whose classes name its kind and highlight.
 */
export async function flowToSvg(flow: Flow, options: GraphOptions = {}): Promise<string> {
  const diagram = diagramOf(flow, options);
  graphviz ??= import('@viz-js/viz').then(({ instance }) => instance());
  return annotate((await graphviz).renderString(writeDot(diagram, options), { format: 'svg_inline' }), diagram);
}

/** Graphviz's titles, which browsers show on hover, are its internal names. */
function annotate(svg: string, { root, edges }: Diagram): string {
  const figures = [...allBoxes(root).flatMap((box) => [box, ...box.nodes]), ...edges];
  const byElementId = new Map(figures.map((figure) => [elementId(figure.id), figure]));
  const escape = (text: string): string => escapeXml(displayable(text));
  return fitLabels(svg)
    .replace(/<!--[^]*?-->\n/g, '')
    .replace(/(<text [^>]*) font-family="[^"]*"/g, '$1')
    .replace(/<g id="([^"]*)"([^>]*)>\n<title>[^<]*<\/title>/g, (_, written: string, rest: string) => {
      const id = written.replaceAll('&#45;', '-');
      const figure = byElementId.get(id);
      if (!figure) return `<g${rest}>`;
      return `<g id="${id}" data-id="${escapeXml(figure.id.replace(/[\p{Cc}\p{Cs}]/gu, ' '))}"${rest}><title>${escape(figure.title)}</title>`;
    })
    .replace(
      /<svg [^>]*(?=>)/,
      (start) =>
        `${start} xmlns="http://www.w3.org/2000/svg" font-family="${FONTS}" role="img" aria-label="${escape(root.title)}"`,
    );
}

/**
 * Graphviz starts each line where it would be centred in Arial. Told how long the line is, a viewer with another font
 * keeps it centred and inside its box.
 */
function fitLabels(svg: string): string {
  return svg.replace(/<g id="[^"]*" class="node[^]*?<\/g>/g, (node) => {
    const outline = / (?:d|points)="([^"]*)"/.exec(node)?.[1] ?? '';
    const xs = Array.from(outline.matchAll(/(-?[\d.]+),/g), ([, x]) => Number(x));
    const centre = (Math.min(...xs) + Math.max(...xs)) / 2;
    return node.replace(/<text [^>]*? x="(-?[\d.]+)"/g, (start, x: string) => {
      const length = 2 * (centre - Number(x));
      return length > 0 ? `${start} textLength="${length.toFixed(1)}" lengthAdjust="spacingAndGlyphs"` : start;
    });
  });
}
