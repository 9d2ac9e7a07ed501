import {
  batchesOf,
  recordProperties,
  RecordOutput,
  RecordReaderFactory,
  RecordSetWriterFactory,
  type RecordFormat,
  type Schema,
} from '@headrace/records';
import {
  describeError,
  property,
  type ContentWriter,
  type FlowFile,
  type ProcessorContext,
  type Routes,
  type Settings,
  type Step,
  type Values,
} from '@headrace/sdk';
import { ScriptError, type ScriptHost } from '../host/script-host.ts';

/** Records travel as JSON, written and read by the stock services. */
export const recordTransformProperties = {
  ...recordProperties,
  jsonWriter: property.service('headrace.json-writer', RecordSetWriterFactory, { required: true }),
  jsonReader: property.service('headrace.json-reader', RecordReaderFactory, { required: true }),
};

export function addJsonServices(settings: Settings): void {
  const { jsonWriter, jsonReader } = recordTransformProperties;
  settings.properties.set(jsonWriter.name, settings.addService('org.apache.nifi.json.JsonRecordSetWriter', {}));
  settings.properties.set(jsonReader.name, settings.addService('org.apache.nifi.json.JsonTreeReader', {}));
}

/** The results that share a relationship and a partition, as so many bytes of JSON lines. */
type Part = readonly [relationship: string, partition: Record<string, string>, keepsSchema: boolean, length: number];

interface Group {
  readonly relationship: string;
  readonly partition: Record<string, string>;
  readonly lines: ContentWriter;
  keepsSchema: boolean;
}

class HostFailure extends Error {}

export function recordTransformStep(
  host: ScriptHost,
  services: Values<typeof recordTransformProperties>,
  context: ProcessorContext,
): Step {
  const newContent = (): ContentWriter => context.newContent();

  async function transformAll(flowFile: FlowFile): Promise<{ groups: Iterable<Group>; schema: Schema }> {
    const reader = await services.reader.open(flowFile, { newContent });
    const json = await services.jsonWriter.prepare(flowFile);
    const { schema } = reader;
    const fields = schema.fields.map(({ name }) => name);
    const groups = new Map<string, Group>();
    for (const batch of batchesOf(reader)) {
      const records = new RecordOutput(json, newContent, schema);
      records.write(batch);
      const { message: parts, bytes } = await host
        .request<Part[]>({
          message: { op: 'records', attributes: flowFile.attributes, fields },
          bytes: records.finish().bytes(),
          signal: context.transaction.signal,
        })
        .catch((error: unknown) => {
          throw error instanceof ScriptError ? error : new HostFailure(describeError(error));
        });
      let start = 0;
      for (const [relationship, partition, keepsSchema, length] of parts) {
        const key = JSON.stringify([relationship, partition]);
        const group = groups.get(key) ?? { relationship, partition, lines: newContent(), keepsSchema };
        groups.set(key, group);
        group.keepsSchema &&= keepsSchema;
        group.lines.writeBytes(bytes.subarray(start, (start += length)));
      }
      context.count('Records Read', batch.length);
      context.progress();
    }
    return { groups: groups.values(), schema };
  }

  async function write(group: Group, flowFile: FlowFile, schema: Schema, format: RecordFormat): Promise<FlowFile> {
    const reader = await services.jsonReader.open(flowFile.withContent(group.lines.finish()), { newContent });
    const output = new RecordOutput(format, newContent, schema);
    for (const batch of batchesOf(reader)) output.write(group.keepsSchema ? batch.alignedTo(schema) : batch);
    return output.attachTo(flowFile.child()).withAttributes(group.partition);
  }

  async function transform(flowFile: FlowFile, to: Routes): Promise<void> {
    const results: [string, FlowFile][] = [];
    try {
      const { groups, schema } = await transformAll(flowFile);
      const format = await services.writer.prepare(flowFile);
      for (const group of groups) {
        if (!Object.hasOwn(to, group.relationship))
          throw new Error(`The processor has no relationship "${group.relationship}".`);
        results.push([group.relationship, await write(group, flowFile, schema, format)]);
      }
    } catch (error) {
      if (error instanceof HostFailure) throw error;
      return to.failure!(flowFile, error);
    }
    for (const [relationship, result] of results) to[relationship]!(result);
    to.original!(flowFile);
  }

  return { transform, close: () => host.close() };
}
