import { isJsonContainer, jsonText, type JsonValue } from '@headrace/expression/json';
import { compileJsonPath, type JsonPath } from '@headrace/expression/json-path';
import { defineProcessor, property, type Content, type FlowFile } from '@headrace/sdk';
import { jsonCodec, maxStringLength, type StringLimit } from '@headrace/sdk/json';
import { nullRepresentation, nullText, PATH_DIFFERENCES, readDocument, resultContent } from './path-results.ts';
import { Projection } from './projection.ts';

type Results = (JsonValue | undefined)[];

export default defineProcessor({
  type: 'org.apache.nifi.processors.standard.EvaluateJsonPath',
  summary: 'Reads values out of JSON content with JsonPath, into attributes or in place of the content.',
  differences: PATH_DIFFERENCES,
  properties: {
    destination: property.oneOf('Destination', ['flowfile-content', 'flowfile-attribute'], {
      default: 'flowfile-content',
      description: 'Where results go. The content takes exactly one path.',
    }),
    returnType: property.oneOf('Return Type', ['auto-detect', 'json', 'scalar'], {
      default: 'auto-detect',
      description: 'With `scalar`, an array or an object is a failure. `auto-detect` means `scalar` for attributes.',
    }),
    whenNotFound: property.oneOf('Path Not Found Behavior', ['warn', 'ignore', 'skip'], {
      default: 'ignore',
      when: { destination: ['flowfile-attribute'] },
      description: 'A path that finds nothing gives an empty attribute, which `warn` logs and `skip` leaves out.',
    }),
    nullRepresentation,
    maxStringLength,
  },
  dynamic: property.parsed('Attribute name', compileJsonPath, { description: 'The JsonPath to read.' }),
  relationships: ['matched', 'unmatched', 'failure'],

  validate({ destination, dynamic }, validation) {
    if (destination === 'flowfile-content' && dynamic.size !== 1) {
      validation.error(
        `The content takes exactly one JsonPath, not ${dynamic.size}. For several, set Destination to flowfile-attribute.`,
      );
    }
  },

  create({ destination, returnType, whenNotFound, dynamic, ...settings }, { log }) {
    const toAttributes = destination === 'flowfile-attribute';
    const needsScalars = returnType === 'scalar' || (returnType === 'auto-detect' && toAttributes);
    const whenNull = nullText(settings.nullRepresentation);
    const names = [...dynamic.keys()];
    const paths = [...dynamic.values()];
    const read = pathReader(paths, settings.maxStringLength);

    function notFound(flowFile: FlowFile, index: number): string | undefined {
      if (whenNotFound === 'warn') log.warn(`${paths[index]!.text} is not in ${flowFile.attribute('filename')}.`);
      return whenNotFound === 'skip' ? flowFile.attribute(names[index]!) : '';
    }

    function withAttributes(flowFile: FlowFile, results: Results): FlowFile {
      for (let index = 0; index < results.length; index++) {
        const result = results[index];
        if (result === undefined) results[index] = notFound(flowFile, index);
        else if (typeof result !== 'string') results[index] = result === null ? whenNull : jsonText(result);
      }
      return flowFile.withValues(names, results as (string | undefined)[]);
    }

    return (flowFile, to) => {
      let results: Results;
      try {
        results = read(flowFile.content);
        if (needsScalars) checkScalars(results, paths);
      } catch (error) {
        return to.failure(flowFile, error);
      }
      if (toAttributes) to.matched(withAttributes(flowFile, results));
      else if (results[0] === undefined) to.unmatched(flowFile);
      else to.matched(flowFile.withContent(resultContent(results[0], whenNull, flowFile.content.weight)));
    };
  },
});

function pathReader(paths: readonly JsonPath[], limit: StringLimit): (content: Content) => Results {
  const steps = paths.map((path) => path.steps);
  const projection = steps.every((each) => each !== undefined) ? new Projection(steps) : undefined;
  return (content) => {
    const projected = content.isParsed(jsonCodec) || limit.concerns(content) ? undefined : projection?.read(content);
    if (projected) return projected;
    const document = readDocument(content, limit);
    return paths.map((path) => path.read(document));
  };
}

function checkScalars(results: Results, paths: readonly JsonPath[]): void {
  for (let index = 0; index < results.length; index++) {
    if (isJsonContainer(results[index])) {
      throw new Error(`${paths[index]!.text} gives an array or an object. Set Return Type to json to allow that.`);
    }
  }
}
