import { jsonObject, members, stringifyJson, type JsonObject, type JsonValue } from '@headrace/expression/json';
import {
  describeError,
  FlowFile,
  type AttributeChanges,
  type ContentLike,
  type ProcessorContext,
  type Routes,
} from '@headrace/sdk';
import { UnavailableError } from '../connection.ts';
import { pagesOf, type Page } from './pages.ts';
import type { SearchSettings } from './properties.ts';

type To = Routes<'hits' | 'aggregations'>;

const without = (object: JsonValue, name: string): JsonObject =>
  jsonObject(members(object as JsonObject).filter(([other]) => other !== name));

/** Turns the pages of a search into FlowFiles. */
export class Results {
  /** Whether any FlowFile has left. */
  hasSent = false;
  private readonly settings: SearchSettings;
  private readonly input: FlowFile | undefined;

  constructor(settings: SearchSettings, input?: FlowFile) {
    this.settings = settings;
    this.input = input;
  }

  /** Runs the whole search within one transaction. */
  async *routeAll(context: ProcessorContext, to: To): AsyncGenerator<void, void> {
    const lines = this.settings.hitSplit === 'splitUp-query' ? context.newContent() : undefined;
    let count = 0;
    let last: Page | undefined;
    for await (const page of pagesOf(this.settings, context, this.input)) {
      this.route(page, to);
      last = page;
      if (lines)
        for (const hit of page.hits) lines.writeText((count++ > 0 ? '\n' : '') + stringifyJson(this.shown(hit)));
      yield;
    }
    if (count > 0) to.hits(this.hits(last!, lines!.finish(), count));
  }

  route(page: Page, to: To): void {
    const { hitSplit, outputsNoHits } = this.settings;
    const { hits } = page;
    if (page.aggregations) this.routeAggregations(page, to);
    if (hits.length === 0) {
      if (outputsNoHits) to.hits(this.hits(page, '', 0));
    } else if (hitSplit === 'splitUp-yes') {
      for (const hit of hits) to.hits(this.hits(page, stringifyJson(this.shown(hit)), 1));
    } else if (hitSplit === 'splitUp-no') {
      to.hits(this.hits(page, stringifyJson(hits.map((hit) => this.shown(hit))), hits.length));
    }
  }

  private routeAggregations({ aggregations, query }: Page, to: To): void {
    const { aggregationFormat: format, aggregationSplit } = this.settings;
    const all = members(aggregations!).map(([name, value]): [string, JsonValue] => {
      if (format === 'BUCKETS_ONLY') return [name, (value as JsonObject).buckets ?? null];
      return [name, format === 'FULL' ? value : without(value, 'buckets')];
    });
    if (aggregationSplit === 'splitUp-no')
      return to.aggregations(this.result(stringifyJson(jsonObject(all)), query, {}));
    for (const [at, [name, value]] of all.entries()) {
      to.aggregations(
        this.result(stringifyJson(value), query, { 'aggregation.name': name, 'aggregation.number': at + 1 }),
      );
    }
  }

  private shown(hit: JsonObject): JsonValue {
    const { hitFormat } = this.settings;
    if (hitFormat === 'SOURCE_ONLY') return hit._source ?? {};
    return hitFormat === 'FULL' ? hit : without(hit, '_source');
  }

  private hits({ query, number }: Page, content: ContentLike, count: number): FlowFile {
    return this.result(content, query, { 'hit.count': count, ...(this.settings.paging && { 'page.number': number }) });
  }

  private result(content: ContentLike, query: string, attributes: AttributeChanges): FlowFile {
    const name = this.settings.queryAttribute?.(this.input);
    const flowFile = this.input?.child(content) ?? FlowFile.create(content);
    this.hasSent = true;
    return flowFile.withAttributes({ 'mime.type': 'application/json', ...(name && { [name]: query }), ...attributes });
  }
}

/** Searches for one input. It goes to `failure` only if the fault is its own, and no result has left yet. */
export async function* searchFor(
  input: FlowFile,
  settings: SearchSettings,
  context: ProcessorContext,
  to: Routes<'hits' | 'aggregations' | 'original' | 'failure'>,
): AsyncGenerator<void, void> {
  const results = new Results(settings, input);
  try {
    yield* results.routeAll(context, to);
    to.original(input);
  } catch (error) {
    if (results.hasSent || error instanceof UnavailableError) throw error;
    to.failure(input.withAttributes({ 'elasticsearch.query.error': describeError(error) }), error);
  }
}
