import { CHUNK_SIZE, Content, defineProcessor, property, type FlowFile } from '@headrace/sdk';
import { checkHeader, isFramingHeader } from '../headers.ts';
import { CONTEXT_IDENTIFIER } from '../request-identity.ts';
import type { Reply } from './caller.ts';
import { HttpContextMap } from './context-map.ts';
import { Spool } from './spool.ts';

export default defineProcessor({
  type: 'org.apache.nifi.processors.standard.HandleHttpResponse',
  summary: 'Answers a request that HandleHttpRequest took in, with the content as the body.',
  differences: [
    'A status below 400 is sent only once the transaction has committed, so the client waits for the work that follows too. An error status is sent at once, even in place of such a success.',
  ],
  properties: {
    status: property.integer('HTTP Status Code', {
      required: true,
      min: 200,
      max: 999,
      expressions: 'flowfile',
      description: 'The status to send.',
    }),
    contexts: property.service('HTTP Context Map', HttpContextMap, {
      required: true,
      description: 'The same service that HandleHttpRequest uses.',
    }),
    attributes: property.regex('Attributes for HTTP Response', {
      formerly: 'Attributes to add to the HTTP Response (Regex)',
      description: 'Attributes with matching names are sent as headers.',
    }),
  },
  dynamic: property.text('A header', { expressions: 'flowfile', description: 'Its value. An empty one is not sent.' }),
  relationships: ['success', 'failure'],
  validate({ dynamic }) {
    for (const name of dynamic.keys()) checkHeader(name, '');
  },
  warnOfDownstream(after) {
    const work = after('success').filter(({ type }) => !/\.(?:Log(?:Attribute|Message)|UpdateCounter)$/.test(type));
    if (work.length === 0) return undefined;
    return `Work follows the response, starting with "${work[0]!.name}". A success is sent only after the commit, so the client waits for that work, and gets status 503 if it fails.`;
  },
  create({ status, contexts, attributes, dynamic }, context) {
    function headersFor(flowFile: FlowFile): string[] {
      const headers = new Map<string, [string, string]>();
      const set = (name: string, value: string): void => {
        if (value.trim() === '' || isFramingHeader(name)) return;
        // Text such as a file name goes as UTF-8, whose bytes Node writes out one by one.
        const bytes = Buffer.from(value.trim()).toString('latin1');
        checkHeader(name, bytes.replace(/[\x80-\xff]/g, ''));
        headers.set(name.toLowerCase(), [name, bytes]);
      };
      for (const [name, value] of dynamic) set(name, value(flowFile));
      for (const name of attributes ? flowFile.attributeNames() : []) {
        if (attributes!.matches(name) && !name.startsWith('headrace.')) set(name, flowFile.attribute(name)!);
      }
      return [...headers.values()].flat();
    }

    /** The body is copied, since a slow client may still be reading when the transaction is over. */
    function replyFor(flowFile: FlowFile): Reply {
      const head = { status: status(flowFile), headers: headersFor(flowFile) };
      if (flowFile.size <= CHUNK_SIZE) return { ...head, body: Content.from(flowFile.content.bytes()) };
      const spool = new Spool(context.workDirectory);
      try {
        const writer = spool.newContent();
        writer.write(flowFile.content);
        return { ...head, body: writer.finish(), release: () => spool.release() };
      } catch (error) {
        spool.release();
        throw error;
      }
    }

    return (flowFile, to) => {
      try {
        const identifier = flowFile.attribute(CONTEXT_IDENTIFIER);
        if (identifier === undefined) throw new Error(`It has no attribute ${CONTEXT_IDENTIFIER}.`);
        const reply = replyFor(flowFile);
        if (contexts.answer(identifier, reply, context.transaction)) return to.success(flowFile);
        reply.release?.();
        throw new Error('Its request has been answered already, or has expired.');
      } catch (error) {
        to.failure(flowFile, error);
      }
    };
  },
});
