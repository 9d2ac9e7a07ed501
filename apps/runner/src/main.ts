import { TransactionError, UsageError } from '@headrace/engine';
import { ConfigurationError, describeError, didYouMean, errorCode, redact } from '@headrace/sdk';
import manifest from '../package.json' with { type: 'json' };
import { parseCommandLine } from './command.ts';
import { commands } from './commands.generated.ts';
import { print, tell } from './terminal.ts';

const HELP = ['--help', '-h', 'help'];
/** How long connections that a component left open may delay the exit. */
const EXIT_DELAY = 500;

export async function main(args: readonly string[]): Promise<void> {
  process.on('uncaughtException', (error) => process.exit(report(error)));
  process.exitCode = await dispatch(args).catch(report);
  setTimeout(() => process.stderr.write('', () => process.exit()), EXIT_DELAY).unref();
}

async function dispatch(args: readonly string[]): Promise<number> {
  const [first = ''] = args;
  if (first === '--version') return print(`${manifest.version}\n`).then(() => 0);
  if (HELP.includes(first)) return print(await (await import('./help.ts')).overview()).then(() => 0);

  const isNamed = Object.hasOwn(commands, first);
  if (!isNamed && /^[a-z]+$/i.test(first)) {
    throw new UsageError(`There is no command "${first}".${didYouMean(first, Object.keys(commands))}`);
  }
  // NiFi's own form needs no command name.
  const [name, rest] = isNamed ? [first, args.slice(1)] : ['stateless', args];
  const { default: command } = await commands[name]!();
  if (rest.includes('--help') || rest.includes('-h')) {
    return print((await import('./help.ts')).commandHelp(name, command)).then(() => 0);
  }
  return (await command.run(...parseCommandLine(rest, command.flags))) ?? 0;
}

/** Prints an error, and returns the exit status for it. */
function report(error: unknown): number {
  if (errorCode(error) === 'EPIPE') return 0;
  tell(explain(error), 'error');
  if (process.env.HEADRACE_DEBUG && error instanceof Error) tell(redact(error.stack ?? ''));
  const isSetup =
    error instanceof ConfigurationError || ['usage', 'start-failed', 'locked'].includes(String(errorCode(error)));
  return isSetup ? 2 : 1;
}

function explain(error: unknown): string {
  if (error instanceof ConfigurationError) return error.message;
  if (error instanceof UsageError) return `error: ${error.message}\nSee headrace --help.`;
  if (error instanceof TransactionError) return `error: Rolled back. ${error.message}`;
  return `error: ${describeError(error)}`;
}
