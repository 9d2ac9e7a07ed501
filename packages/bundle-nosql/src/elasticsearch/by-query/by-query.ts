// What DeleteByQueryElasticsearch and UpdateByQueryElasticsearch share.
import { stringifyJson, type JsonValue } from '@headrace/expression/json';
import { FlowFile, type PerFlowFile, type ProcessorContext, type Step } from '@headrace/sdk';
import { AddedProperties } from '../added-properties.ts';
import { segment, UnavailableError } from '../connection.ts';
import { queryFor, type QuerySettings } from '../query.ts';
import { routeError } from '../route-error.ts';
import { requestDynamic } from '../target.ts';

type Operation = 'delete' | 'update';

interface Settings extends QuerySettings {
  readonly script?: PerFlowFile<JsonValue> | undefined;
  readonly dynamic: ReadonlyMap<string, PerFlowFile<string>>;
}

const RELATIONSHIPS = ['success', 'failure', 'retry'] as const;

export const byQueryDeclaration = {
  differences: [
    'An answer that timed out, or lists failures, is an error. NiFi reports success.',
    'A Query Clause that comes out empty fails the FlowFile. NiFi sends the request without it, which for an update means every document.',
  ],
  input: 'allowed',
  effect: 'writes',
  dynamic: requestDynamic,
  relationships: RELATIONSHIPS,
  optionalRelationships: ['retry'],
} as const;

export const byQueryAttributes = (operation: Operation): Record<string, string> => ({
  [`elasticsearch.${operation}.took`]: 'How many milliseconds the server took.',
  [`elasticsearch.${operation}.error`]: 'Why a FlowFile went to `failure` or `retry`.',
});

export function byQueryStep(
  operation: Operation,
  settings: Settings,
  context: ProcessorContext,
): Step<(typeof RELATIONSHIPS)[number]> {
  const added = new AddedProperties(settings.dynamic);

  async function run(input?: FlowFile): Promise<FlowFile> {
    if (settings.clause?.(input) === null) throw new Error('"Query Clause" is empty.');
    const body = queryFor(settings, { script: settings.script }, input);
    const type = settings.type?.(input);
    const path = [settings.index(input), ...(type ? [type] : []), `_${operation}_by_query`].map(segment).join('/');
    const { signal } = context.transaction;
    const answer = await settings.connection.request({
      method: 'POST',
      path,
      body,
      ...added.optionsFor(input),
      signal,
    });
    const [failure] = (answer.failures ?? []) as JsonValue[];
    if (failure) throw new Error(`Some documents were left as they are: ${stringifyJson(failure)}`);
    if (answer.timed_out === true) throw new UnavailableError(new Error(`the ${operation} timed out`));
    const name = settings.queryAttribute?.(input);
    return (input ?? FlowFile.create('')).withAttributes({
      [`elasticsearch.${operation}.took`]: stringifyJson(answer.took ?? 0),
      ...(name && { [name]: body }),
    });
  }

  return {
    poll: async (to) => to.success(await run()),
    transform: (input, to) =>
      run(input).then(
        (done) => to.success(done),
        (error: unknown) => routeError(input, error, `elasticsearch.${operation}.error`, context, to),
      ),
  };
}
