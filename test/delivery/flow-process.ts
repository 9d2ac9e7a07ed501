// Runs a flow in a process of its own, under the command's signal handling. The probes ask the parent.
import { once } from 'node:events';
import { listenForSignals } from '../../apps/runner/src/signals.ts';
import type { Answer, Ask } from './probes.ts';
import { runFlow, type FlowSetup } from './run-flow.ts';

const ask: Ask = async (moment, messages) => {
  process.send!({ moment, messages });
  const [answer] = await once(process, 'message');
  return answer as Answer;
};

await runFlow(JSON.parse(process.argv[2]!) as FlowSetup, ask, listenForSignals(), console.error);
process.disconnect();
