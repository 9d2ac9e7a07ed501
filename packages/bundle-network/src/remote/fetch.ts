import {
  describeError,
  isDataLoss,
  property,
  type FlowFile,
  type ProcessorContext,
  type Routes,
  type Step,
  type Values,
} from '@headrace/sdk';
import { download } from './download.ts';
import { eachFile, type Job } from './each-file.ts';
import { absolute, remotePath } from './paths.ts';
import { KEEPS_CHANGED, Removals } from './removals.ts';
import { Servers, type Protocol, type Server } from './servers.ts';
import { isDenied, isMissing } from './session.ts';

const LEVELS = { TRACE: 'trace', DEBUG: 'debug', INFO: 'info', WARN: 'warn', ERROR: 'error', FATAL: 'error' } as const;

export const fetchProperties = {
  file: property.text('Remote File', {
    required: true,
    expressions: 'flowfile',
    description: 'Usually `${path}/${filename}`.',
  }),
  completion: property.oneOf('Completion Strategy', ['None', 'Move File', 'Delete File'], {
    default: 'None',
    description: 'What becomes of the file when the transaction has committed.',
  }),
  destination: property.text('Move Destination Directory', {
    required: true,
    expressions: 'flowfile',
    when: { completion: ['Move File'] },
    description: 'If the name is taken there, a UUID is put before it.',
  }),
  creates: property.boolean('Create Directory', {
    default: 'false',
    description: 'Makes that directory if it is missing. Otherwise the FlowFile goes to `comms.failure`.',
  }),
  missingLevel: property.oneOf(
    'Log Level When File Not Found',
    ['TRACE', 'DEBUG', 'INFO', 'WARN', 'ERROR', 'FATAL', 'NONE'],
    {
      default: 'ERROR',
      formerly: ['fetchfiletransfer-notfound-loglevel', 'Log level when file not found'],
      description: 'How a missing file is logged.',
    },
  ),
  noListing: property.tuning('Disable Directory Listing'),
};

export const FETCH = {
  effect: 'reads',
  relationships: ['success', 'not.found', 'permission.denied', 'comms.failure'],
  differences: [
    KEEPS_CHANGED,
    'A FlowFile goes to `permission.denied` if an attribute puts `..` into a path. NiFi follows it.',
    'A file whose name is taken in Move Destination Directory is moved under another. NiFi leaves it, with a warning.',
  ],
} as const;

type Relationship = (typeof FETCH.relationships)[number];

export const fetchAttributes = (protocol: string): Record<string, string> => ({
  [`${protocol}.remote.host`]: 'The server.',
  [`${protocol}.remote.port`]: 'Its port.',
  [`${protocol}.remote.filename`]: 'The Remote File.',
  filename: 'Its name.',
  path: 'Its directory, if it names one.',
  'fetch.failure.reason': 'The relationship, if it is not `success`.',
});

export function fetchStep(
  protocol: Protocol,
  values: Values<typeof fetchProperties>,
  context: ProcessorContext,
): Step<Relationship> {
  const { completion, destination, creates, missingLevel } = values;
  const fileFor = remotePath('Remote File', values.file);
  const destinationFor = destination && remotePath('Move Destination Directory', destination);
  const names = Object.keys(fetchAttributes(protocol.name));

  function fail(flowFile: FlowFile, error: unknown, to: Routes<Relationship>): void {
    const refused = isDenied(error) || isDataLoss(error);
    const relationship = isMissing(error) ? 'not.found' : refused ? 'permission.denied' : 'comms.failure';
    const failed = flowFile.withAttributes({ 'fetch.failure.reason': relationship });
    if (relationship !== 'not.found') return to[relationship].penalized(failed, error);
    if (missingLevel !== 'NONE') context.log[LEVELS[missingLevel]](`Could not fetch a file: ${describeError(error)}`);
    to[relationship].penalized(failed);
  }

  function plan(original: FlowFile, server: Server): Job<Relationship> {
    const [file, directory] = [fileFor(original), destinationFor?.(original)];
    const cut = file.lastIndexOf('/');
    const place = [file, file.slice(cut + 1), cut < 0 ? original.attribute('path') : file.slice(0, cut)];
    const flowFile = original.withValues(names, [server.login.host, server.login.port, ...place]);
    const removals = completion === 'None' ? undefined : Removals.of(context.transaction);

    async function fetch(): Promise<FlowFile> {
      const session = await server.session();
      const [path, moveTo] = [absolute(session, file), directory && absolute(session, directory)];
      if (moveTo && !creates && !(await session.stat(moveTo)))
        throw new Error(`The Move Destination Directory ${moveTo} does not exist. Make it, or set Create Directory.`);
      const { content, ...version } = await download(session, path, context, removals !== undefined);
      removals?.add({ server, path, context, moveTo, ...version });
      return flowFile.withContent(content);
    }

    return {
      run: () =>
        fetch().then(
          (fetched) => (to) => to.success(fetched),
          (error: unknown) => (to) => fail(flowFile, error, to),
        ),
    };
  }

  return eachFile(new Servers(protocol), plan, fail);
}
