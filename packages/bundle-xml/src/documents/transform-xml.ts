import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { runTask, settled, StringLookupService, type Task } from '@headrace/records';
import { Content, defineProcessor, property, type FlowFile, type Routes } from '@headrace/sdk';
import { confinedPath } from '@headrace/sdk/paths';
import { LRUCache } from 'lru-cache';
import type { Stylesheet } from './xslt.ts';

const loadXslt = (): Promise<typeof import('./xslt.ts')> => import('./xslt.ts');

export default defineProcessor({
  type: 'org.apache.nifi.processors.standard.TransformXml',
  summary: 'Transforms XML with an XSLT 1.0, 2.0 or 3.0 stylesheet.',
  details:
    'It needs the packages `saxon-js` and `xslt3`, which are free of charge but have a licence of their own, and so are not installed with Headrace.',
  differences: [
    'External entities are never loaded, even without Secure Processing.',
    'Messages from `xsl:message` are not logged.',
  ],
  properties: {
    file: property.text('XSLT File Name', {
      description: 'The path of the stylesheet, or its text.',
      formerly: ['XSLT file name', 'XSLT Document'],
      expressions: 'flowfile',
    }),
    lookup: property.service('XSLT Lookup', StringLookupService, {
      description: 'Gives the text of the stylesheet, in place of a file.',
      formerly: 'xslt-controller',
    }),
    key: property.text('XSLT Lookup Key', {
      description: 'What to ask the lookup service for.',
      formerly: ['xslt-controller-key', 'XSLT Lookup key'],
      expressions: 'flowfile',
    }),
    indents: property.boolean('Indent', {
      description: 'Whether each element gets an indented line.',
      formerly: 'indent-output',
      default: 'true',
    }),
    isSecure: property.boolean('Secure Processing', {
      description: 'Refuses declared entities, and stylesheets that call JavaScript or write further documents.',
      formerly: ['secure-processing', 'Secure processing'],
      default: 'true',
    }),
    cacheSize: property.integer('Cache Size', {
      description: 'How many compiled stylesheets are kept.',
      formerly: ['cache-size', 'Cache size'],
      default: '10',
      min: 0,
    }),
    cacheDuration: property.duration('Cache Duration', {
      description: 'How long an unused stylesheet is kept; 0 for ever.',
      formerly: ['cache-ttl-after-last-access', 'Cache TTL after last access'],
      default: '60 secs',
    }),
  },
  dynamic: property.text('Parameter name', {
    description: 'The value of a parameter of the stylesheet.',
    expressions: 'flowfile',
  }),
  relationships: ['success', 'failure'],
  async validate({ file, lookup, key }, validation) {
    if ((file === undefined) === (lookup === undefined)) validation.error('Set either XSLT File Name or XSLT Lookup.');
    if (lookup && !key) validation.error('XSLT Lookup needs an XSLT Lookup Key.');
    await loadXslt().catch(() =>
      validation.error(
        'XSLT needs the packages saxon-js and xslt3. Install them beside Headrace.',
        'missing-dependency',
      ),
    );
  },
  async create(values, context) {
    const { file, lookup, key, cacheSize, cacheDuration } = values;
    const { compileStylesheet } = await loadXslt();
    // Only the flow's author can give the text: an attribute must not become a program.
    const inline = file?.isConstant && file().trimStart().startsWith('<') ? file().trim() : undefined;
    const nameOf = inline ? (): string => 'inline' : file ? confinedPath('XSLT File Name', file) : key!;
    const cache =
      cacheSize > 0
        ? new LRUCache<string, Stylesheet>({ max: cacheSize, ttl: Math.ceil(cacheDuration), updateAgeOnGet: true })
        : undefined;

    async function load(name: string, flowFile: FlowFile): Promise<Stylesheet> {
      if (inline) return compileStylesheet(Content.from(inline), pathToFileURL('./').href, values);
      if (lookup === undefined)
        return compileStylesheet(Content.from(readFileSync(name)), pathToFileURL(name).href, values);
      const text = await lookup.lookup(
        { [lookup.requiredKeys[0]!]: name },
        { flowFile, transaction: context.transaction },
      );
      if (typeof text !== 'string') throw new Error(`The lookup service has no stylesheet "${name}".`);
      return compileStylesheet(Content.from(text), pathToFileURL('./').href, values);
    }

    function* transform(flowFile: FlowFile, to: Routes<'success' | 'failure'>): Task {
      try {
        const name = nameOf(flowFile);
        const stylesheet = cache?.get(name) ?? (yield* settled(load(name, flowFile)));
        cache?.set(name, stylesheet);
        const parameters = [...values.dynamic].map(([parameter, value]) => [parameter, value(flowFile)] as const);
        to.success(flowFile.withContent(stylesheet(flowFile.content, Object.fromEntries(parameters))));
      } catch (error) {
        to.failure(flowFile, error);
      }
    }

    return (flowFile, to) => runTask(transform(flowFile, to));
  },
});
