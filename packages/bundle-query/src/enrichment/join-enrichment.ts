import { ambient } from '@headrace/expression';
import {
  RecordOutput,
  RecordReaderFactory,
  recordProperties,
  runTask,
  settled,
  type RecordFormat,
  type Schema,
  type Task,
} from '@headrace/records';
import { compileRecordPath } from '@headrace/records/path';
import { defineProcessor, FlowFile, property, type ContentWriter, type Routes } from '@headrace/sdk';
import { Bin, Bins, CommonAttributes, fragmentLimits } from '@headrace/sdk/binning';
import { drain, openScans } from '../execution.ts';
import { decimalProperties, defaultDecimal, Result } from '../result.ts';
import { compileStatement } from '../statement.ts';
import { inserted, wrapped } from './strategies.ts';

const RELATIONSHIPS = ['joined', 'original', 'timeout', 'failure'] as const;
const ROLES = ['ORIGINAL', 'ENRICHMENT'];
const INSERT = 'Insert Enrichment Fields';

class Pair extends Bin {
  readonly flowFiles: FlowFile[] = [];
}

/** As in NiFi, the joined records keep their own schema, whichever the writer is set to. */
const inheriting = (format: RecordFormat): RecordFormat => ({
  mimeType: format.mimeType,
  schema: undefined,
  open: (schema, out, options) => format.open(schema, out, options),
  attributes: (schema) => format.attributes(schema),
});

export default defineProcessor({
  type: 'org.apache.nifi.processors.standard.JoinEnrichment',
  summary: 'Joins the records of the two FlowFiles that ForkEnrichment made of one.',
  details:
    'The expressions see the attributes of both FlowFiles, with those of the enrichment on top. `docs/query.md` describes the strategies.',
  differences: ['A FlowFile goes to `timeout` as soon as it is certain that its partner will not come.'],
  properties: {
    originalReader: property.service('Original Record Reader', RecordReaderFactory, {
      description: 'Reads the FlowFile whose `enrichment.role` is ORIGINAL.',
      required: true,
    }),
    enrichmentReader: property.service('Enrichment Record Reader', RecordReaderFactory, {
      description: 'Reads the FlowFile whose `enrichment.role` is ENRICHMENT.',
      required: true,
    }),
    writer: recordProperties.writer,
    strategy: property.oneOf('Join Strategy', ['Wrapper', 'SQL', INSERT], {
      description: 'SQL joins by a query. The other two pair the records by their places.',
      default: 'Wrapper',
    }),
    statement: property.parsed('SQL', compileStatement, {
      description: 'A query of the tables `original` and `enrichment`.',
      default:
        'SELECT original.*, enrichment.* \nFROM original \nLEFT OUTER JOIN enrichment \nON original.id = enrichment.id',
      expressions: 'flowfile',
      when: { strategy: ['SQL'] },
    }),
    ...decimalProperties,
    path: property.parsed('Insertion Record Path', compileRecordPath, {
      description: "The records within each original that get the enrichment's fields.",
      default: '/',
      expressions: 'flowfile',
      when: { strategy: [INSERT] },
    }),
    maxBins: property.tuning('Maximum Number of Bins', { formerly: 'Maximum number of Bins' }),
    timeout: property.duration('Timeout', {
      description: 'How long a FlowFile waits for its partner.',
      default: '10 min',
    }),
  },
  relationships: RELATIONSHIPS,
  writes: { 'record.count': 'The number of joined records.', 'mime.type': 'The media type of the writer.' },

  validate({ statement }, validation) {
    for (const warning of statement.isConstant ? statement().warnings : [])
      validation.warn(`The query will fail. ${warning}`);
  },

  create(values, context) {
    const { writer, strategy, statement, path, timeout } = values;
    const factories = [values.originalReader, values.enrichmentReader];
    const bins = new Bins<Pair>(Infinity, timeout);
    const newContent = (): ContentWriter => context.newContent();

    /** If later records need a wider schema than the first, it starts again with that. */
    function* write(sides: readonly FlowFile[], combined: FlowFile, schema?: Schema): Task<RecordOutput> {
      const format = inheriting(yield* settled(writer.prepare(combined)));
      const readers = [];
      for (const [side, reader] of factories.entries())
        readers.push(yield* settled(reader.open(sides[side]!, { newContent, transient: true })));
      let widened: Schema | undefined;
      const open = (emptySchema: Schema): RecordOutput =>
        new RecordOutput(format, newContent, emptySchema, { schema, onWidened: (wider) => (widened = wider) });
      let output: RecordOutput;
      if (strategy === 'SQL') {
        const tables = readers.map((each, side) => ({
          reader: factories[side]!,
          flowFile: sides[side]!,
          schema: each.schema,
        }));
        const plan = statement(combined).prepare(new Map(tables.map((table, side) => [ROLES[side]!, table.schema])));
        const result = new Result(plan, defaultDecimal(values, combined));
        const run = yield* settled(
          openScans(plan, new Map(tables.map((table, side) => [ROLES[side]!, table])), newContent),
        );
        yield* drain(plan.rows(run)[Symbol.iterator](), result, (output = open(result.schema)));
      } else {
        output = open(readers[0]!.schema);
        for (const batch of strategy === INSERT ? inserted(readers, path(combined)) : wrapped(readers)) {
          if (output.count > 0) yield;
          output.write(batch);
        }
      }
      return widened ? yield* write(sides, combined, widened) : output;
    }

    function* join(flowFiles: readonly FlowFile[]): Task<FlowFile> {
      const [original, enrichment] = ROLES.map((role) =>
        flowFiles.find((each) => each.attribute('enrichment.role') === role),
      );
      if (original === undefined || enrichment === undefined)
        throw new Error(
          'Of two FlowFiles with one enrichment.group.id, the enrichment.role must be ORIGINAL in one and ENRICHMENT in the other.',
        );
      const output = yield* write([original, enrichment], original.withAttributes(enrichment.attributes));
      const common = new CommonAttributes('Keep Only Common Attributes', original);
      common.add(enrichment);
      const joined = output.attachTo(FlowFile.create(undefined, { ...common.result(), filename: ambient.uuid() }));
      context.count('Records Written', output.count);
      return joined;
    }

    function* release(to: Routes<(typeof RELATIONSHIPS)[number]>): Task {
      for (const { bin } of bins.closed.splice(0)) {
        const { flowFiles } = bin;
        if (flowFiles.length === 1) {
          to.timeout(flowFiles[0]!, new Error('The other FlowFile of its enrichment.group.id has not come.'));
          continue;
        }
        try {
          to.joined(yield* join(flowFiles));
          for (const flowFile of flowFiles) to.original(flowFile);
        } catch (error) {
          for (const flowFile of flowFiles) to.failure(flowFile, error);
        }
      }
    }

    return {
      transform(flowFile, to) {
        const group = flowFile.attribute('enrichment.group.id');
        const pair = bins.of(group)[0] ?? bins.add(new Pair(group, fragmentLimits(2)));
        pair.entries = pair.flowFiles.push(flowFile);
        bins.grew(pair);
        return runTask(release(to));
      },
      holding: () => bins.holding(),
      flush(to, reason) {
        bins.flush(reason);
        return runTask(release(to));
      },
      reset: () => bins.reset(),
    };
  },
  serial: true,
});
