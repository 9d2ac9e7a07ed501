// `pnpm --filter runner start`: the command, from where the user stands; with no arguments, the bundled example.
import { fileURLToPath } from 'node:url';
import { isMainThread } from 'node:worker_threads';
import { main } from './main.ts';

const example = (name: string): string => fileURLToPath(new URL(`../../../examples/orders/${name}`, import.meta.url));

const args = process.argv.slice(process.argv[2] === '--' ? 3 : 2);
if (isMainThread) process.chdir(process.env.INIT_CWD ?? '.');
await main(args.length > 0 ? args : ['run', example('flow.json'), '--input', example('orders.csv')]);
