import { createHash } from 'node:crypto';
import type { Plan } from '@headrace/engine';
import { allGroups } from '@headrace/flow';
import { elementId, flowToSvg, type Mark } from '@headrace/flow/graph';
import type { FlowStatus } from '@headrace/sdk';
import { Places } from '../sandbox/places.ts';
import { count, escapeMarkup as escape } from '../sandbox/text.ts';
import { describeContent, formatTime, Journeys } from './journeys.ts';
import { SCRIPT, STYLE } from './page.ts';
import type { Hop, Tracer } from './tracer.ts';

export interface TracedRun {
  readonly plan: Plan;
  readonly status: FlowStatus;
  /** Why it failed, if it did. */
  readonly failure?: string;
  readonly isDryRun?: boolean;
}

const ROW_CLASSES: Readonly<Record<string, string>> = { '+': 'added', '~': 'changed', '-': 'removed' };

/** One page that needs no other file and no network: the flow's diagram with its counts, beside the way of each FlowFile. */
export async function traceToHtml(tracer: Tracer, { plan, status, failure, isDryRun }: TracedRun): Promise<string> {
  const places = new Places(plan);
  const journeys = new Journeys(tracer.hops);
  const numbers = new Map(tracer.hops.map((hop, index) => [hop, index]));

  function hopHtml(hop: Hop): string {
    const connections = places.travelled(hop.id, hop.relationship);
    const ends = connections.map(({ to }) => to).filter((id) => places.stations.get(id)?.vertex?.role !== 'processor');
    const way = [hop.id, ...connections.flatMap(({ id, to }) => [id, to])];
    const changes = journeys.changesOf(hop);
    const signs = new Map(changes.map(([sign, name]) => [name, sign]));
    const rows = [...new Set([...signs.keys(), ...Object.keys(hop.attributes)])].map(
      (name) =>
        `<tr class="${ROW_CLASSES[signs.get(name) ?? ''] ?? ''}"><td>${escape(name)}<td>${escape(Object.hasOwn(hop.attributes, name) ? hop.attributes[name]! : '')}`,
    );
    const gist = [
      hop.milliseconds !== undefined && formatTime(hop.milliseconds),
      hop.failure,
      hop.inputs && `from ${count(hop.inputs, 'FlowFile')}`,
      hop.content && describeContent(hop.content, 80),
      ...changes.map(([sign, name, value]) => (sign === '-' ? `−${name}` : `${name}=${value.slice(0, 40)}`)),
    ];
    const { text, isCut, size = 0 } = hop.content ?? {};
    return [
      `<details id="hop-${numbers.get(hop)}" class="hop${hop.failure === undefined ? '' : ' failed'}" data-parent="${hop.parent ?? ''}"`,
      ` data-at="${elementId(hop.id)}" data-ends="${ends.map(elementId).join(' ')}" data-way="${way.map(elementId).join(' ')}">`,
      `<summary><b>${escape(hop.name)}</b> ${hop.relationship && `<span class="route">${escape(hop.relationship)}</span>`} `,
      `<span class="end">${escape(journeys.endingOf(hop))}</span> <small>${escape(gist.filter(Boolean).join(' · '))}</small></summary>`,
      `<div class="body">${hop.failure === undefined ? '' : `<p class="error">${escape(hop.failure)}</p>`}<table>${rows.join('')}</table>`,
      `<p><small>${hop.content ? `New content, ${count(size, 'byte')}` : 'The content is unchanged'}</small></p>`,
      text ? `<pre>\n${escape(text)}${isCut ? '…' : ''}</pre>` : '',
      '</div></details>\n',
    ].join('');
  }

  function wayHtml(first: Hop): string {
    let [html, next] = ['', [first]];
    for (; next.length === 1; next = journeys.after(next[0]!)) html += hopHtml(next[0]!);
    return html + next.map((hop) => `<div class="branch">${wayHtml(hop)}</div>`).join('');
  }

  const svg = await flowToSvg(plan.flow, { marks: marksOf(tracer, places, status), services: false });
  const policy = `default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-${createHash('sha256').update(SCRIPT).digest('base64')}'`;
  const facts = [
    isDryRun && 'Dry run',
    `${count(tracer.hops.length, 'step')} traced`,
    tracer.unfollowed > 0 && `${count(tracer.unfollowed, 'more FlowFile')} only counted`,
    'Click a step to see its way, or a processor to see its steps',
  ];
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<title>Trace of ${escape(status.name)}</title>
<style>${STYLE}</style>
<header><h1>${escape(status.name)}</h1>${facts.filter(Boolean).join(' · ')}${failure ? `<p class="error">${escape(failure)}</p>` : ''}</header>
<div id="diagram" style="--width: ${/ width="([\d.]+pt)"/.exec(svg)?.[1]}">${svg}</div>
<main>
<nav><input id="search" type="search" aria-label="Search" placeholder="Search attributes and content"><label><input id="failures" type="checkbox"> Failures only</label><button id="clear" hidden></button></nav>
${journeys.roots.map((root) => `<section class="journey">${wayHtml(root)}</section>`).join('\n')}
<p id="none"${tracer.hops.length > 0 ? ' hidden' : ''}>No step to show.</p>
</main>
<script>${SCRIPT}</script>
</html>
`;
}

/** Counts and times for all FlowFiles, followed or not. What no data reached is muted. */
function marksOf({ counts }: Tracer, places: Places, { processors }: FlowStatus): Map<string, Mark> {
  const passed = new Map<string, number>();
  for (const [id, relationships] of counts) {
    passed.set(id, passed.get(id) ?? 0);
    for (const [relationship, amount] of relationships) {
      for (const key of places.travelled(id, relationship).flatMap((connection) => [connection.id, connection.to]))
        passed.set(key, (passed.get(key) ?? 0) + amount);
    }
  }
  const marks = new Map<string, Mark>();
  for (const id of [
    ...places.stations.keys(),
    ...allGroups(places.flow.root).flatMap(({ connections }) => connections.map((each) => each.id)),
  ]) {
    const isFailurePort = places.stations.get(id)?.vertex?.role === 'failure';
    const amount = passed.get(id);
    marks.set(
      id,
      amount === undefined
        ? { highlight: 'muted' }
        : { highlight: isFailurePort ? 'failed' : 'active', note: amount > 0 ? String(amount) : undefined },
    );
  }
  for (const { id, received, sent, dropped, failed, milliseconds } of processors.filter((each) =>
    passed.has(each.id),
  )) {
    const parts = [
      received > 0 && `${received} in`,
      `${sent + dropped} out`,
      failed > 0 && `${failed} failed`,
      formatTime(milliseconds),
    ];
    marks.set(id, { highlight: failed > 0 ? 'failed' : 'active', note: parts.filter(Boolean).join(', ') });
  }
  return marks;
}
