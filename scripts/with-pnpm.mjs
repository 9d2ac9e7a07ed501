// Lets `npm start` and `npm test` work on a fresh clone: installs with the pinned pnpm, then passes the arguments to it.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';

const { packageManager } = JSON.parse(readFileSync('package.json', 'utf8'));

function pnpm(args, stdio) {
  const options = {
    stdio,
    shell: process.platform === 'win32',
    env: { TURBO_TELEMETRY_DISABLED: '1', ...process.env },
  };
  const { status } = spawnSync('npx', ['-y', packageManager, ...args], options);
  if (status !== 0) process.exit(status ?? 1);
}

// Its chatter goes to stderr, so that stdout holds only what was asked for.
pnpm(['install', '--frozen-lockfile', '--config.confirmModulesPurge=false'], ['ignore', 2, 2]);
pnpm(['--silent', ...process.argv.slice(2)], 'inherit');
