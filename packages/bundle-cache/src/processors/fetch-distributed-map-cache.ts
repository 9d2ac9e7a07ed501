import { Content, defineProcessor, property, type FlowFile } from '@headrace/sdk';
import { cacheProperty, getAll, keyFor, prepareEach, UNREACHABLE } from './shared.ts';

const SEVERAL_KEYS = 'Several keys need "Put Cache Value In Attribute".';

interface Request {
  readonly flowFile: FlowFile;
  readonly keys: readonly string[];
  readonly attribute: string | undefined;
}

function keysIn(text: string): string[] {
  if (!text.includes(',')) return [text];
  const keys = text.split(',').flatMap((key) => (key === '' ? [] : key.trim()));
  if (keys.length === 0 || keys.includes('')) throw new Error('"Cache Entry Identifier" lists an empty key.');
  return keys.length === 1 ? [text] : keys;
}

export default defineProcessor({
  type: 'org.apache.nifi.processors.standard.FetchDistributedMapCache',
  summary: 'Reads a value from a map cache into the content or an attribute.',
  differences: [
    'A value that is not valid in the Character Set goes to `failure`. NiFi replaces the bytes.',
    'If one of several keys is missing, the FlowFile gets the values of all the others.',
    UNREACHABLE,
  ],
  properties: {
    key: property.text('Cache Entry Identifier', {
      description: 'The key, or several with commas between.',
      default: '${hash.value}',
      expressions: 'flowfile',
    }),
    cache: cacheProperty,
    attribute: property.text('Put Cache Value In Attribute', {
      description: 'The attribute that gets the value. With several keys, each gets this name, a dot and the key.',
      expressions: 'flowfile',
    }),
    maxLength: property.integer('Max Length To Put In Attribute', {
      description: 'An attribute is cut to this many characters.',
      default: '256',
      min: 1,
    }),
    charset: property.charset('Character Set', { description: 'Of a value for an attribute.', default: 'UTF-8' }),
  },
  relationships: ['success', 'not-found', 'failure'],
  validate({ key, attribute }, { error }) {
    if (key.isConstant && !attribute && keysIn(key()).length > 1) error(SEVERAL_KEYS);
  },
  create({ key: keyOf, cache, attribute: attributeOf, maxLength, charset }, context) {
    function requestFor(flowFile: FlowFile): Request {
      const keys = keysIn(keyFor(keyOf, flowFile));
      if (keys.length > 1 && !attributeOf) throw new Error(SEVERAL_KEYS);
      return {
        flowFile,
        keys,
        attribute: attributeOf && keyFor(attributeOf, flowFile, 'Put Cache Value In Attribute'),
      };
    }
    function fill(flowFile: FlowFile, { keys, attribute }: Request, key: string, value: Buffer): FlowFile {
      if (attribute === undefined) return flowFile.withContent(value);
      const text = Content.from(value).text(charset).slice(0, maxLength);
      return flowFile.withValues([keys.length > 1 ? `${attribute}.${key}` : attribute], [text]);
    }
    return {
      async batch(flowFiles, to) {
        const requests = prepareEach(flowFiles, requestFor, to.failure.penalized);
        const allKeys = requests.flatMap(({ keys }) => keys);
        const cached = await getAll(cache, context.transaction, allKeys);
        let next = 0;
        for (const request of requests) {
          const values = cached.slice(next, (next += request.keys.length));
          let { flowFile } = request;
          try {
            for (const [at, value] of values.entries()) {
              if (value?.length) flowFile = fill(flowFile, request, request.keys[at]!, value);
            }
            to[values.every((value) => value?.length) ? 'success' : 'not-found'](flowFile);
          } catch (error) {
            to.failure.penalized(request.flowFile, error);
          }
        }
      },
    };
  },
});
