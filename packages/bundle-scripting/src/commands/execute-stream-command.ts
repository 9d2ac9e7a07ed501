import type { Readable, Writable } from 'node:stream';
import {
  Content,
  defineProcessor,
  isBefore,
  property,
  redact,
  type FlowFile,
  type ProcessorContext,
} from '@headrace/sdk';
import { evaluateArguments, parseDelimiter, type Arguments } from './arguments.ts';
import { environmentWith, startCommand } from './command.ts';

const NUMBERED_ARGUMENT = /^command\.argument\.(\d+)$/;
const LONGEST_ERROR = 4000;
const FROM_PROPERTY = 'Command Arguments Property';
const ANY_STATUS = 'Ignore Exit Status';
const when = { strategy: [FROM_PROPERTY] };

/** Reads a stream to its end, and keeps its first bytes, less a character that the limit cuts. */
async function headOf(stream: Readable, limit: number): Promise<string> {
  let kept = Buffer.alloc(0);
  for await (const chunk of stream) if (kept.length <= limit) kept = Buffer.concat([kept, chunk as Buffer]);
  return new TextDecoder('utf-8', { ignoreBOM: true }).decode(kept.subarray(0, limit), { stream: kept.length > limit });
}

async function contentOf(stream: Readable, context: ProcessorContext): Promise<Content> {
  const writer = context.newContent();
  for await (const chunk of stream) {
    writer.writeBytes(chunk as Buffer);
    context.progress();
  }
  return writer.finish();
}

/** It stops early if the program closes its input. */
async function feed(input: Writable, content: Content): Promise<void> {
  for (const chunk of content.chunks()) if (await new Promise((resolve) => input.write(chunk, resolve))) return;
  input.end();
}

export default defineProcessor({
  type: 'org.apache.nifi.processors.standard.ExecuteStreamCommand',
  summary: 'Runs a program for each FlowFile, with the content as its input, and passes on its output.',
  details: 'No shell is involved. A program that cannot be started rolls the transaction back.',
  differences: [
    'What an expression in Command Arguments gives stays within one argument, whatever delimiters or quotes it holds, so that data cannot add arguments. A property that is one expression and nothing else is still split.',
    'Secrets are masked in `execution.command.args` and `execution.error`.',
  ],
  effect: 'calls',
  properties: {
    directory: property.text('Working Directory', {
      description: 'Where the program runs. It is made if it is missing.',
      expressions: 'flowfile',
    }),
    path: property.text('Command Path', {
      description: 'The program: a path, or a name on the PATH.',
      required: true,
      expressions: 'flowfile',
    }),
    strategy: property.oneOf('Command Arguments Strategy', [FROM_PROPERTY, 'Dynamic Property Arguments'], {
      description: 'Whether the arguments are in one property, or in `command.argument.1` and so on.',
      formerly: 'argumentsStrategy',
      default: FROM_PROPERTY,
    }),
    args: property.text('Command Arguments', {
      description: 'The arguments. Double quotes keep delimiters within one.',
      expressions: 'flowfile',
      when,
    }),
    delimiter: property.parsed('Argument Delimiter', parseDelimiter, {
      description: 'The character between arguments.',
      default: ';',
      when,
    }),
    ignoresInput: property.boolean('Ignore STDIN', {
      description: 'Whether the program gets no input.',
      default: 'false',
    }),
    attribute: property.text('Output Destination Attribute', {
      description: 'Puts the output in this attribute. Then `original` is the only relationship.',
    }),
    longestAttribute: property.integer('Max Attribute Length', {
      description: 'How many bytes of the output the attribute takes.',
      default: '256',
      min: 1,
    }),
    mimeType: property.text('Output MIME Type', { description: 'The `mime.type` of the output.' }),
    anyStatus: property.boolean(ANY_STATUS, {
      description: 'Sends the output to `output stream` whatever the exit status, as NiFi did before 1.5. Not in NiFi.',
      default: 'false',
    }),
  },
  dynamic: property.text('Environment variable, or command.argument.N', {
    description: 'Its value. Expressions are evaluated only in arguments.',
    expressions: 'flowfile',
  }),
  relationships: ({ attribute }) => (attribute ? ['original'] : ['output stream', 'original', 'nonzero status']),
  writes: {
    'execution.command': 'The program.',
    'execution.command.args': 'Its arguments.',
    'execution.status': 'Its exit status.',
    'execution.error': 'The first 4,000 bytes of its error output.',
    'mime.type': 'The Output MIME Type, if it is set.',
  },
  migrate(settings) {
    if (!isBefore(settings, '1.5')) return;
    settings.properties.set(ANY_STATUS, 'true');
    settings.terminateRelationship('nonzero status');
  },
  create(values, context) {
    const { args, attribute, dynamic } = values;
    const environment = environmentWith([...dynamic].map(([name, { template }]) => [name, template.source]));
    const numbered = [...dynamic]
      .map(([name, value]) => ({ place: Number(NUMBERED_ARGUMENT.exec(name)?.[1]), value }))
      .filter(({ place }) => !Number.isNaN(place))
      .sort((a, b) => a.place - b.place);

    function argumentsFor(flowFile: FlowFile): Arguments {
      if (values.strategy === FROM_PROPERTY)
        return args ? evaluateArguments(args, flowFile, values.delimiter) : { list: [], text: undefined };
      const list = numbered.map(({ value }) => value(flowFile));
      return { list, text: list.join('\t').trim() };
    }

    return async (flowFile, to) => {
      const path = values.path(flowFile);
      const { list, text } = argumentsFor(flowFile);
      const command = { path, args: list, directory: values.directory?.(flowFile), environment };
      const { child, status: exit } = await startCommand(command, context.transaction.signal);
      const [output, error, status] = await Promise.all([
        attribute ? headOf(child.stdout, values.longestAttribute) : contentOf(child.stdout, context),
        headOf(child.stderr, LONGEST_ERROR),
        exit,
        feed(child.stdin, values.ignoresInput ? Content.empty : flowFile.content),
      ]);
      if (status !== 0) context.log.error(`"${path}" ended with status ${status}. ${error}`.trim());
      const original = flowFile.withAttributes({
        'execution.command': path,
        ...(text !== undefined && { 'execution.command.args': redact(text) }),
        'execution.status': status,
        'execution.error': redact(error),
        ...(values.mimeType && !attribute && { 'mime.type': values.mimeType }),
      });
      if (typeof output === 'string') return to.original(original.withValues([attribute!], [output]));
      if (status === 0 || values.anyStatus) to['output stream'](original.child(output));
      else to['nonzero status'].penalized(original.child(output));
      to.original(original);
    };
  },
});
