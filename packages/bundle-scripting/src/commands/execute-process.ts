import { createInterface } from 'node:readline';
import { Content, defineProcessor, FlowFile, property, redact, type ProcessorContext, type Step } from '@headrace/sdk';
import { environmentVariables, parseDelimiter, splitArguments } from './arguments.ts';
import { environmentWith, startCommand, type Command, type RunningCommand } from './command.ts';
import { LineBatches } from './line-batches.ts';

interface Source {
  readonly command: Command;
  readonly mergesErrors: boolean;
  readonly attributes: Readonly<Record<string, string | undefined>>;
}

/** Starts the program, and gives the streams that hold its output. */
async function start(
  { command, mergesErrors }: Source,
  { log }: ProcessorContext,
  signal?: AbortSignal,
): Promise<RunningCommand & { outputs: RunningCommand['child']['stdout'][] }> {
  const running = await startCommand(command, signal);
  const { stdin, stdout, stderr } = running.child;
  stdin.end();
  if (!mergesErrors) createInterface(stderr).on('line', (line) => line && log.warn(line));
  void running.status.then((status) => {
    if (status !== 0 && !running.child.killed) log.warn(`"${command.path}" ended with status ${status}.`);
  });
  return { ...running, outputs: mergesErrors ? [stdout, stderr] : [stdout] };
}

function wholeOutput(source: Source, context: ProcessorContext): Step<'success'> {
  return {
    async poll(to) {
      const { outputs, status } = await start(source, context, context.transaction.signal);
      const writer = context.newContent();
      const copying = outputs.map(async (output) => {
        for await (const chunk of output) {
          writer.writeBytes(chunk as Buffer);
          context.progress();
        }
      });
      await Promise.all([status, ...copying]);
      if (writer.size > 0) to.success(FlowFile.create(writer.finish(), source.attributes));
    },
  };
}

function batchedOutput(source: Source, duration: number, context: ProcessorContext): Step<'success'> {
  let running: RunningCommand | undefined;
  let batches: LineBatches | undefined;
  return {
    async poll(to) {
      if (!batches || batches.isExhausted) {
        const started = await start(source, context);
        [running, batches] = [started, new LineBatches(started.outputs)];
      }
      const { transaction } = context;
      const current = batches;
      const lines = await current.take(duration, transaction.signal);
      if (lines.length === 0) return;
      transaction.enlist({ phase: 'acknowledge', rollback: () => current.putBack(lines) });
      to.success(FlowFile.create(Content.from(lines), source.attributes));
    },
    hasMore: () => batches?.isExhausted === false,
    close: () => running?.kill(),
  };
}

export default defineProcessor({
  type: 'org.apache.nifi.processors.standard.ExecuteProcess',
  summary: 'Runs a program and brings in its output.',
  details: 'No shell is involved. With a Batch Duration, `headrace run` goes on until the program ends.',
  differences: [
    'A program that cannot be started fails the transaction. NiFi logs it and goes on.',
    'Batches keep their bytes and line ends. NiFi decodes the lines and ends each with a line feed.',
  ],
  input: 'forbidden',
  effect: 'calls',
  source: { replays: false },
  properties: {
    path: property.text('Command', {
      description: 'The program: a path, or a name on the PATH.',
      required: true,
      expressions: 'environment',
    }),
    args: property.text('Command Arguments', {
      description: 'The arguments. Double quotes keep delimiters within one.',
      expressions: 'environment',
    }),
    duration: property.duration('Batch Duration', {
      description: 'For a program that keeps running: the lines of each such period make one FlowFile.',
    }),
    mergesErrors: property.boolean('Redirect Error Stream', {
      description: 'Whether the error output joins the content. Otherwise it is logged.',
      default: 'false',
    }),
    directory: property.text('Working Directory', {
      description: 'Where the program runs. It is made if it is missing.',
      expressions: 'environment',
    }),
    delimiter: property.parsed('Argument Delimiter', parseDelimiter, {
      description: 'The character between arguments.',
      default: ' ',
    }),
    mimeType: property.text('MIME Type', {
      description: 'The `mime.type` of the output, unless there is a Batch Duration.',
      formerly: ['Output MIME type', 'Output MIME Type'],
    }),
  },
  dynamic: environmentVariables,
  relationships: ['success'],
  writes: {
    command: 'The program.',
    'command.arguments': 'Its arguments.',
    'mime.type': 'The MIME Type, if it is set.',
  },
  create({ path, args, duration, mergesErrors, directory, delimiter, mimeType, dynamic }, context) {
    const source: Source = {
      command: {
        path,
        args: args ? splitArguments(args, delimiter) : [],
        directory,
        environment: environmentWith(dynamic),
      },
      mergesErrors,
      attributes: {
        command: path,
        'command.arguments': args && redact(args),
        'mime.type': duration === undefined ? mimeType : undefined,
      },
    };
    return duration === undefined ? wholeOutput(source, context) : batchedOutput(source, duration, context);
  },
});
