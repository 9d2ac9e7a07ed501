import { defineProcessor, property } from '@headrace/sdk';
import { requestDynamic } from '../target.ts';
import { pagesOf, type Page } from './pages.ts';
import { pagedProperties, PARTIAL_ANSWERS, searchAttributes } from './properties.ts';
import { Results } from './results.ts';

const FINISHED = 'finished';

export default defineProcessor({
  type: 'org.apache.nifi.processors.elasticsearch.SearchElasticsearch',
  summary: 'Reads all hits of a search in Elasticsearch, a page to a transaction.',
  differences: [
    PARTIAL_ANSWERS,
    'A page that is rolled back is sent again. In NiFi a scroll has moved on, and the page is lost.',
    'A search that a restart interrupts starts again at its first page, and a single trigger reads all pages.',
  ],
  input: 'forbidden',
  effect: 'reads',
  properties: {
    ...pagedProperties,
    restarts: property.boolean('Restart On Finish', {
      description: 'Whether the search runs again once it has ended.',
      formerly: ['restart-on-finish', 'Restart On Finish?'],
      default: 'true',
    }),
  },
  dynamic: requestDynamic,
  relationships: ['hits', 'aggregations', 'failure', 'retry'],
  optionalRelationships: ['failure', 'retry'],
  writes: { ...searchAttributes, 'page.number': 'The page, from 1.' },
  async create(settings, context) {
    const state = settings.restarts ? undefined : await context.state(settings.index.template.source);
    const results = new Results(settings);
    /** The pages of transactions that rolled back, in order. Undefined stands for the end of the search. */
    const again: (Page | undefined)[] = [];
    let pages: AsyncGenerator<Page, void> | undefined;

    async function nextPage(): Promise<Page | undefined> {
      if (again.length > 0) return again.shift();
      const current = pages ?? pagesOf(settings, context);
      // A search that fails starts afresh.
      pages = undefined;
      const { value } = await current.next();
      if (value) pages = current;
      return value ?? undefined;
    }

    function uncommitted(): typeof again {
      const { transaction } = context;
      return transaction.local(again, () => {
        const taken: typeof again = [];
        transaction.enlist({ phase: 'acknowledge', rollback: () => void again.unshift(...taken) });
        return taken;
      });
    }

    return {
      async *poll(to) {
        if (state?.get(FINISHED)) return context.rest();
        if (context.mode === 'once' || settings.hitSplit === 'splitUp-query') yield* results.routeAll(context, to);
        else {
          const taken = uncommitted();
          const page = await nextPage();
          taken.push(page);
          if (page) return results.route(page, to);
        }
        state?.set(FINISHED, 'true');
      },
      hasMore: () => pages !== undefined || again.length > 0,
      close: async () => void (await pages?.return()),
    };
  },
});
