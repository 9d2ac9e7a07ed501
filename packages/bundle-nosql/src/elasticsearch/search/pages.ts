import { isJsonObject, parseJson, stringifyJson, type JsonObject, type JsonValue } from '@headrace/expression/json';
import type { FlowFile, ProcessorContext } from '@headrace/sdk';
import { AddedProperties } from '../added-properties.ts';
import { segment, UnavailableError } from '../connection.ts';
import { queryFor } from '../query.ts';
import type { SearchSettings } from './properties.ts';

export interface Page {
  /** From 1. */
  readonly number: number;
  readonly query: string;
  readonly hits: readonly JsonObject[];
  readonly aggregations: JsonObject | undefined;
}

/** How long to wait for the server to free a scroll. If it does not, that expires anyway. */
const RELEASE_TIMEOUT = 5000;

function hitsIn(answer: JsonObject): JsonObject[] {
  const shards = answer._shards as JsonObject | undefined;
  if (answer.timed_out === true || Number(shards?.failed) > 0) {
    throw new UnavailableError(new Error(`the search timed out, or shards failed: ${stringifyJson(shards ?? null)}`));
  }
  return ((answer.hits as JsonObject | undefined)?.hits ?? []) as JsonObject[];
}

/** Runs the search. The first page always comes, and later ones only with hits. It may span several transactions. */
export async function* pagesOf(
  settings: SearchSettings,
  context: ProcessorContext,
  input?: FlowFile,
): AsyncGenerator<Page, void> {
  const { connection, paging, keepAlive = 0 } = settings;
  const { size, sort, aggregations: aggs, fields, scriptFields } = settings;
  const query = queryFor(settings, { size, sort, aggs, fields, script_fields: scriptFields }, input);
  const body = parseJson(query);
  if (!isJsonObject(body)) throw new Error('The query must be a JSON object.');
  const isScroll = paging === 'pagination-scroll';
  if (paging && !isScroll && !body.sort) throw new Error('With this "Pagination Type", the query needs a "sort".');
  const { headers, parameters } = new AddedProperties(settings.dynamic).optionsFor(input);
  const [index, type] = [segment(settings.index(input)), settings.type?.(input)];
  const lasting = `${Math.ceil(keepAlive / 1000)}s`;
  const post = (path: string, json: JsonObject | undefined, given = parameters): Promise<JsonObject> => {
    const { signal } = context.transaction;
    return connection.request({
      method: 'POST',
      path,
      body: json ? stringifyJson(json) : '',
      headers,
      parameters: given,
      signal,
    });
  };

  let pit =
    paging === 'pagination-pit' ? (await post(`${index}/_pit`, undefined, { keep_alive: lasting })).id : undefined;
  let scroll: JsonValue | undefined;
  function next(): Promise<JsonObject> {
    if (scroll) return post('_search/scroll', { scroll_id: scroll, scroll: lasting }, {});
    if (pit) return post('_search', { ...(body as JsonObject), pit: { id: pit, keep_alive: lasting } });
    const path = `${index}/${type ? segment(type) : ''}/_search`;
    return post(path, body as JsonObject, isScroll ? { ...parameters, scroll: lasting } : parameters);
  }
  try {
    for (let number = 1; ; number++) {
      const answer = await next();
      [scroll, pit] = [answer._scroll_id ?? scroll, answer.pit_id ?? pit];
      const hits = hitsIn(answer);
      const aggregations = number === 1 ? (answer.aggregations as JsonObject | undefined) : undefined;
      context.progress();
      if (number === 1 || hits.length > 0) yield { number, query, hits, aggregations };
      if (!paging || hits.length === 0) return;
      body.search_after = hits.at(-1)!.sort ?? null;
      for (const name of ['aggs', 'aggregations', 'from']) delete body[name];
    }
  } finally {
    if (scroll ?? pit) {
      const [path, held] = scroll ? ['_search/scroll', { scroll_id: scroll }] : ['_pit', { id: pit }];
      const signal = AbortSignal.timeout(RELEASE_TIMEOUT);
      await connection
        .request({ method: 'DELETE', path, body: JSON.stringify(held), headers, parameters: {}, signal })
        .catch(() => {});
    }
  }
}
