import { runChain, type Captured } from '../run-chain.ts';
import { canonicalJson } from './json.ts';

function readerFor({ bytes, content }: Captured): string {
  const magic = bytes.toString('latin1', 0, 4);
  if (magic === 'Obj\u0001') return 'AvroReader';
  if (magic === 'PAR1') return 'ParquetReader';
  return /^\s*</.test(content) ? 'XMLReader' : 'CSVReader';
}

/** The records in a FlowFile as a JSON array, whichever format they are in. */
export async function recordsIn(flowFile: Captured): Promise<string> {
  const text = flowFile.content.trim();
  if (text.startsWith('[')) return canonicalJson(text);
  // A line feed cannot be within a JSON string, so braces around one are between two records.
  if (text === '' || text.startsWith('{')) return canonicalJson(`[${text.replace(/\}\s*\n\s*\{/g, '},{')}]`);
  const type = readerFor(flowFile);
  const { ports } = await runChain({
    steps: [{ type: 'ConvertRecord', properties: { 'Record Reader': 'reader', 'Record Writer': 'writer' } }],
    services: {
      reader: { type, properties: type === 'XMLReader' ? { 'Expect Records as Array': 'true' } : {} },
      writer: { type: 'JsonRecordSetWriter' },
    },
    inputs: [flowFile.bytes],
  });
  const [converted] = ports['1.success'] ?? [];
  if (!converted) throw new Error(`${type} says: ${ports['1.failure']![0]!.attributes['headrace.failure']}`);
  return canonicalJson(converted.content);
}
