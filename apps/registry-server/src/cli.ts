#!/usr/bin/env node
import { once } from 'node:events';
import { startRegistry } from '@headrace/registry';
import { ConfigurationError, formatProblem } from '@headrace/sdk';
import { HELP, readArguments } from './arguments.ts';

async function serve(args: string[]): Promise<void> {
  const { settings, warnings } = readArguments(args, process.env);
  for (const warning of warnings) console.error(formatProblem(warning));
  const registry = await startRegistry(settings);
  const stopped = Promise.race([once(process, 'SIGINT'), once(process, 'SIGTERM')]);
  const mode = registry.isSecured ? 'authentication on' : 'no authentication, this machine only';
  console.error(`Headrace Registry is listening on ${registry.url} (${mode})`);
  await stopped;
  await registry.close();
}

const args = process.argv.slice(2);
try {
  if (args.includes('--help') || args.includes('-h')) process.stdout.write(HELP);
  else await serve(args);
} catch (error) {
  if (!(error instanceof ConfigurationError)) throw error;
  console.error(error.message);
  process.exitCode = 2;
}
