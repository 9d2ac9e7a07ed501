import { setTimeout } from 'node:timers/promises';
import { defineProcessor, isBefore, parseDataSize, property, type FlowFile, type Routes } from '@headrace/sdk';
import { Throttle } from './throttle.ts';

const EITHER = 'data rate or flowfile count';
const ROUTE_EXCESS = "Route to 'rate exceeded'";
/** A long wait is cut up, so as to tell the engine that it is not a hang. */
const LONGEST_SLEEP = 1000;

export default defineProcessor({
  type: 'org.apache.nifi.processors.standard.ControlRate',
  summary: 'Limits how many FlowFiles, bytes or units of an attribute pass in a period.',
  details: 'A held FlowFile keeps its transaction open, and what comes after it waits upstream.',
  serial: true,
  properties: {
    criteria: property.oneOf('Rate Control Criteria', ['data rate', 'flowfile count', 'attribute value', EITHER], {
      description: 'What is counted.',
      default: 'data rate',
    }),
    period: property.duration('Time Duration', { description: 'The period that the rate is for.', default: '1 min' }),
    rate: property.parsed(
      'Maximum Rate',
      (text, { criteria }) => (criteria === 'data rate' ? parseBytes(text) : parseCount(text)),
      {
        description: 'A data size for `data rate`, and otherwise a whole number.',
        required: true,
        when: { criteria: ['data rate', 'flowfile count', 'attribute value'] },
      },
    ),
    dataRate: property.parsed('Maximum Data Rate', parseBytes, {
      description: 'The limit on bytes, when FlowFiles are limited too.',
      required: true,
      when: { criteria: [EITHER] },
    }),
    countRate: property.parsed('Maximum FlowFile Rate', parseCount, {
      description: 'The limit on FlowFiles, when bytes are limited too.',
      required: true,
      when: { criteria: [EITHER] },
    }),
    excess: property.oneOf('Rate Exceeded Strategy', ['Hold FlowFile', ROUTE_EXCESS], {
      description: 'What happens to a FlowFile that is over the limit.',
      default: 'Hold FlowFile',
    }),
    attribute: property.text('Rate Controlled Attribute', {
      description: 'The attribute to add up. A FlowFile fails unless it holds a whole number above 0.',
      required: true,
      when: { criteria: ['attribute value'] },
    }),
    groupBy: property.text('Grouping Attribute', { description: 'Gives each value of this attribute its own limit.' }),
  },
  relationships: ({ excess }) =>
    excess === ROUTE_EXCESS ? ['success', 'failure', 'rate exceeded'] : ['success', 'failure'],

  migrate(settings) {
    if (isBefore(settings, '1.2')) settings.terminateRelationship('failure');
  },

  create({ criteria, period, rate, dataRate, countRate, excess, attribute, groupBy }, context) {
    const limits = criteria === EITHER ? [dataRate!, countRate!] : [rate!];
    const groups = new Map<string | undefined, Throttle[]>();
    let sweptAt = 0;

    /** What the FlowFile counts for against each limit. */
    function amountsOf(flowFile: FlowFile): number[] {
      if (criteria === 'flowfile count') return [1];
      if (attribute === undefined) return [flowFile.size, 1];
      const text = flowFile.attribute(attribute) ?? '';
      return [isCount(text) ? Number(text) : NaN];
    }

    function throttlesFor(flowFile: FlowFile, now: number): Throttle[] {
      if (now - sweptAt > period) {
        for (const [name, throttles] of groups) if (throttles.every((each) => each.isIdle(now))) groups.delete(name);
        sweptAt = now;
      }
      const name = groupBy === undefined ? undefined : flowFile.attribute(groupBy);
      if (!groups.has(name))
        groups.set(
          name,
          limits.map((limit) => new Throttle(limit, period)),
        );
      return groups.get(name)!;
    }

    /** Routes the FlowFile, or says how long it must wait. */
    function offer(flowFile: FlowFile, to: Routes<'success' | 'failure' | 'rate exceeded'>, now: number): number {
      const amounts = amountsOf(flowFile);
      if (Number.isNaN(amounts[0])) {
        to.failure(flowFile, new Error(`The attribute "${attribute}" must be a whole number above 0.`));
        return 0;
      }
      const throttles = throttlesFor(flowFile, now);
      const wait = Math.max(...throttles.map((throttle) => throttle.readyAt(now))) - now;
      if (wait <= 0) {
        for (const [index, throttle] of throttles.entries()) throttle.admit(amounts[index]!, now);
        to.success(flowFile);
      } else if (excess === ROUTE_EXCESS) to['rate exceeded'](flowFile);
      else return wait;
      return 0;
    }

    return {
      async *batch(flowFiles, to) {
        for (let waiting = flowFiles; ;) {
          // The real clock, as the wait is real: a flow test may have stopped the ambient one.
          const now = Math.floor(performance.now());
          let sleep = LONGEST_SLEEP;
          waiting = waiting.filter((flowFile) => {
            const wait = offer(flowFile, to, now);
            if (wait > 0) sleep = Math.min(sleep, wait);
            return wait > 0;
          });
          if (waiting.length === 0) return;
          yield;
          await setTimeout(Math.max(now + sleep - performance.now(), 1), undefined, {
            signal: context.transaction.signal,
          });
          context.progress();
        }
      },
    };
  },
});

function isCount(text: string): boolean {
  return /^0*[1-9]\d*$/.test(text);
}

function parseCount(text: string): number {
  if (!isCount(text.trim())) throw new Error('expected a whole number above 0');
  return Number(text);
}

function parseBytes(text: string): number {
  const bytes = parseDataSize(text);
  if (bytes < 1) throw new Error('expected at least 1 B');
  return bytes;
}
