import { stringifyJson } from '@headrace/expression/json';
import { defineProcessor, FlowFile, property } from '@headrace/sdk';
import { AddedProperties } from './added-properties.ts';
import { segment, StatusError } from './connection.ts';
import { routeError } from './route-error.ts';
import { requestDynamic, targetProperties } from './target.ts';

const ERROR = 'elasticsearch.get.error';

export default defineProcessor({
  type: 'org.apache.nifi.processors.elasticsearch.GetElasticsearch',
  summary: 'Reads one document from Elasticsearch by its id.',
  differences: ['As a source, a request that fails fails the transaction. NiFi logs it.'],
  input: 'allowed',
  effect: 'reads',
  properties: {
    ...targetProperties,
    id: property.text('Document Id', {
      description: 'The id of the document.',
      formerly: 'get-es-id',
      required: true,
      expressions: 'flowfile',
    }),
    destination: property.oneOf(
      'Destination',
      { 'flowfile-content': 'FlowFile Content', 'flowfile-attribute': 'FlowFile Attribute' },
      { description: "Where the document's JSON goes.", formerly: 'get-es-destination', default: 'flowfile-content' },
    ),
    attribute: property.text('Attribute Name', {
      description: 'The attribute that gets it.',
      formerly: 'get-es-attribute-name',
      default: 'elasticsearch.doc',
      expressions: 'flowfile',
      when: { destination: ['flowfile-attribute'] },
    }),
  },
  dynamic: requestDynamic,
  relationships: ['document', 'not_found', 'failure', 'retry'],
  optionalRelationships: ['retry'],
  writes: {
    filename: 'The id of the document.',
    'elasticsearch.index': 'Its index.',
    'elasticsearch.type': 'The Type, if it is set.',
    [ERROR]: 'Why a FlowFile went to `failure` or `retry`.',
  },
  create(settings, context) {
    const added = new AddedProperties(settings.dynamic);

    /** Undefined if there is no such document or index. */
    async function withDocument(input?: FlowFile): Promise<FlowFile | undefined> {
      const [id, index, type] = [settings.id(input), settings.index(input), settings.type?.(input)];
      const path = [index, type || '_doc', id].map(segment).join('/');
      const { signal } = context.transaction;
      const answer = await settings.connection
        .request({ method: 'GET', path, body: '', ...added.optionsFor(input), signal })
        .catch((error: unknown) => {
          if (!(error instanceof StatusError && error.status === 404)) throw error;
        });
      if (!answer) return undefined;
      const json = stringifyJson(answer._source ?? null);
      const flowFile = (input ?? FlowFile.create('')).withAttributes({
        filename: id,
        'elasticsearch.index': index,
        ...(type && { 'elasticsearch.type': type }),
      });
      if (settings.destination === 'flowfile-content') return flowFile.withContent(json);
      return flowFile.withAttributes({ [settings.attribute(input)]: json });
    }

    return {
      async poll(to) {
        const found = await withDocument();
        if (found) to.document(found);
        else context.log.warn(`The index "${settings.index()}" has no document "${settings.id()}".`);
      },
      transform: (input, to) =>
        withDocument(input).then(
          (found) => (found ? to.document(found) : to.not_found(input)),
          (error: unknown) => routeError(input, error, ERROR, context, to),
        ),
    };
  },
});
