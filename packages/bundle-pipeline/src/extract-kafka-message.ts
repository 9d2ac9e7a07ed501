import { defineProcessor } from '@headrace/sdk';
import { formatElement, isPack, Message, scriptProperty } from './elements/index.ts';
import { functionStep } from './function-step.ts';

const decoder = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });

function textOf(value: unknown): string | undefined {
  if (value === undefined || value === null) return undefined;
  const formatted = formatElement(value);
  return typeof formatted === 'string' ? formatted : decoder.decode(formatted);
}

export default defineProcessor({
  type: 'headrace.pipeline.ExtractKafkaMessage',
  summary: "Takes a Kafka message's key, value and headers from each element, for the `kafka` sink.",
  properties: {
    key: scriptProperty('Key', { description: 'Returns the key, for the attribute `kafka.key`.' }),
    value: scriptProperty('Value', { description: 'Returns the value, which becomes the content.' }),
    headers: scriptProperty('Headers', { description: 'Returns an object or a Map, which replaces the attributes.' }),
  },
  relationships: ['success', 'failure'],
  create(scripts, context) {
    const [key, value, headers] = [scripts.key?.(), scripts.value?.(), scripts.headers?.()];
    return functionStep(
      (element, consumer, more, flowFile) => {
        const attributes = new Map<string, string | undefined>();
        if (headers) {
          const inherited = isPack(flowFile) ? ['filename', 'path'] : flowFile.attributeNames();
          for (const name of inherited) if (name !== 'kafka.key') attributes.set(name, undefined);
          const given = headers(element) ?? {};
          for (const [name, header] of given instanceof Map ? given : Object.entries(given)) {
            attributes.set(String(name), textOf(header));
          }
        }
        if (key) attributes.set('kafka.key', textOf(key(element)));
        return new Message(value ? value(element) : element, Object.fromEntries(attributes));
      },
      [],
      context,
    );
  },
});
