import { dateToString, isBlank, type Charset } from '@headrace/java-compat';
import { defineProcessor, isDataLoss, LOG_LEVELS, property, type FlowFile } from '@headrace/sdk';

const LARGEST_PAYLOAD = 1024 * 1024;
const RULE_WIDTH = 50;
const LONGEST_PREFIX = 40;

type Entries = [name: string, value: string][];

export default defineProcessor({
  type: 'org.apache.nifi.processors.standard.LogAttribute',
  summary: "Logs each FlowFile's attributes, and optionally its content.",
  differences: ['Content that is not text in the character set is noted as such, and not logged garbled.'],
  properties: {
    level: property.oneOf('Log Level', LOG_LEVELS, { description: 'The level of the message.', default: 'info' }),
    withPayload: property.boolean('Log Payload', {
      description: 'Also logs the content, if it is under 1 MB.',
      default: 'false',
    }),
    listed: property.list('Attributes to Log', { description: 'Logs only these, separated by commas.' }),
    pattern: property.regex('Attributes to Log Regular Expression', {
      description: 'Logs only attributes whose whole name matches.',
      formerly: ['attributes-to-log-regex', 'Attributes to Log by Regular Expression'],
      default: '.*',
    }),
    ignored: property.list('Attributes to Ignore', { description: 'Never logs these, separated by commas.' }),
    ignoredPattern: property.regex('Attributes to Ignore Regular Expression', {
      description: 'Never logs attributes whose whole name matches.',
      formerly: ['attributes-to-ignore-regex', 'Attributes to Ignore by Regular Expression'],
    }),
    withProperties: property.boolean('Log FlowFile Properties', {
      description: 'Also logs the size and the time of entry.',
      default: 'true',
    }),
    format: property.oneOf('Output Format', ['Line per Attribute', 'Single Line'], {
      description: 'How the attributes are laid out.',
      default: 'Line per Attribute',
    }),
    prefix: property.text('Log Prefix', {
      description: 'A title in the lines around the attributes.',
      formerly: 'Log prefix',
      expressions: 'flowfile',
    }),
    charset: property.charset('Character Set', {
      description: 'The encoding of the content.',
      formerly: 'character-set',
      default: 'UTF-8',
      expressions: 'flowfile',
    }),
  },
  relationships: ['success'],

  create(settings, { log }) {
    const { level, withPayload, listed, pattern, ignored, ignoredPattern, withProperties, format, prefix } = settings;
    const isLogged = (name: string): boolean =>
      (!listed?.length || listed.includes(name)) &&
      pattern.matches(name) &&
      !ignored?.includes(name) &&
      !ignoredPattern?.matches(name);

    function describe(flowFile: FlowFile): string {
      const names = flowFile.attributeNames().filter(isLogged).sort();
      const attributes: Entries = names.map((name) => [name, flowFile.attribute(name)!]);
      const properties = withProperties ? propertiesOf(flowFile) : [];
      return [
        `logging for FlowFile ${flowFile.uuid}`,
        format === 'Single Line'
          ? singleLine([...attributes, ...properties])
          : linePerAttribute(properties, attributes, prefix?.(flowFile) ?? ''),
        ...(withPayload ? [payloadOf(flowFile, settings.charset(flowFile))] : []),
      ].join('\n');
    }

    return (flowFile, to) => {
      if (log.isEnabled(level)) log[level](describe(flowFile));
      to.success(flowFile);
    };
  },
});

function propertiesOf(flowFile: FlowFile): Entries {
  const entered = dateToString(flowFile.identity.enteredAt);
  return Object.entries({ entryDate: entered, lineageStartDate: entered, fileSize: String(flowFile.size) });
}

function singleLine(entries: Entries): string {
  const pairs = entries.sort(([left], [right]) => (left < right ? -1 : 1)).map((entry) => entry.join('='));
  return `FlowFile Properties: {${pairs.join(', ')}}`;
}

function linePerAttribute(properties: Entries, attributes: Entries, prefix: string): string {
  const title =
    prefix.length > LONGEST_PREFIX ? `${prefix.slice(0, LONGEST_PREFIX - 3)}...` : isBlank(prefix) ? '' : prefix;
  const rule = title.padStart((RULE_WIDTH + title.length) >> 1, '-').padEnd(RULE_WIDTH, '-');
  const lines = (entries: Entries): string[] => entries.map(([name, value]) => `Key: '${name}'\n\tValue: '${value}'`);
  return [
    rule,
    ...(properties.length > 0 ? ['FlowFile Properties', ...lines(properties)] : []),
    'FlowFile Attribute Map Content',
    ...lines(attributes),
    rule,
  ].join('\n');
}

function payloadOf(flowFile: FlowFile, charset: Charset): string {
  if (flowFile.size >= LARGEST_PAYLOAD) return '(The content is 1 MB or more, so it is not logged.)';
  try {
    return flowFile.content.text(charset);
  } catch (error) {
    if (isDataLoss(error)) return `(The content is not ${charset.name} text, so it is not logged.)`;
    throw error;
  }
}
