import { count, excerpt, printable, type Paint } from '../sandbox/text.ts';
import { describeContent, formatTime, Journeys } from './journeys.ts';
import type { Hop, Tracer } from './tracer.ts';

const WIDTH = 70;

/** Each FlowFile's way, from the top down. It branches where one FlowFile becomes several. */
export function formatTrace({ hops, unfollowed }: Tracer, paint: Paint): string {
  const journeys = new Journeys(hops);
  const lines: string[] = [];

  function write(first: Hop, lead: string, margin: string): void {
    for (let [hop, start] = [first, lead]; ; start = margin) {
      const route =
        hop.relationship && ` → ${paint(hop.failure === undefined ? 'cyan' : 'red', printable(hop.relationship))}`;
      const time = hop.milliseconds === undefined ? '' : `  ${paint('dim', formatTime(hop.milliseconds))}`;
      const ending = journeys.endingOf(hop) && `  ${paint('yellow', `■ ${printable(journeys.endingOf(hop))}`)}`;
      lines.push(`${start}${paint('bold', printable(hop.name))}${route}${time}${ending}`);
      const details = [
        ...(hop.inputs ? [`made from ${count(hop.inputs, 'FlowFile')}`] : []),
        ...journeys
          .changesOf(hop)
          .map(([sign, name, value]) => `${sign} ${name}${sign === '-' ? '' : ` = ${excerpt(value, WIDTH)}`}`),
        ...(hop.content ? [`content: ${describeContent(hop.content, WIDTH)}`] : []),
      ];
      for (const detail of details) lines.push(`${margin}  ${paint('dim', printable(detail))}`);
      if (hop.failure !== undefined) lines.push(`${margin}  ${paint('red', printable(hop.failure))}`);
      const next = journeys.after(hop);
      if (next.length === 1) hop = next[0]!;
      else
        return next.forEach((child, index) =>
          index < next.length - 1
            ? write(child, `${margin}├─ `, `${margin}│  `)
            : write(child, `${margin}└─ `, `${margin}   `),
        );
    }
  }

  for (const root of journeys.roots) {
    write(root, '', '');
    lines.push('');
  }
  if (hops.length === 0) lines.push('No FlowFile has moved.');
  if (unfollowed > 0) lines.push(`${count(unfollowed, 'more FlowFile')} went untraced. --trace-limit follows more.`);
  return lines.join('\n');
}
