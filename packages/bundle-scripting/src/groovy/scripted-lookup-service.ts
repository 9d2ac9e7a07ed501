import { LookupService, RecordLookupService, StringLookupService } from '@headrace/records';
import { defineService, type Transaction } from '@headrace/sdk';
import { describeEnvironment, environmentCalls } from '../host/environment-calls.ts';
import { ScriptHost } from '../host/script-host.ts';
import { fromWire, toWire } from '../host/wire-values.ts';
import { ScriptEnvironment, templatesOf } from '../scripts/environment.ts';
import { locationsOf, scriptOf } from '../scripts/script.ts';
import { groovyComponent } from './groovy-component.ts';
import { groovyHost } from './groovy.ts';

/** The first start fetches jars and compiles the host. */
const START_TIMEOUT = 300_000;

function noTransaction(): Transaction {
  throw new Error('A lookup script can use caches and other lookups only within `lookup`.');
}

export default defineService({
  type: 'org.apache.nifi.lookup.script.ScriptedLookupService',
  formerly: ['org.apache.nifi.lookup.script.SimpleScriptedLookupService'],
  summary: 'Looks values up with a Groovy script, which sets the variable `lookupService`.',
  details: 'The script runs in a JVM of its own, with all the rights of the user.',
  provides: [LookupService, StringLookupService, RecordLookupService],
  effect: 'calls',
  startTimeout: START_TIMEOUT,
  ...groovyComponent,
  async create(values, context) {
    const environment = new ScriptEnvironment(context, templatesOf(values.dynamic));
    const script = scriptOf(values, locationsOf(values.modules));
    const settings = await groovyHost(script, environment, { op: 'service', ...describeEnvironment(environment) });
    const host = new ScriptHost({
      ...settings,
      log: context.log,
      calls: { ...environmentCalls(environment, noTransaction), ...settings.calls },
    });
    await host.request({ message: { op: 'ping' }, signal: AbortSignal.timeout(START_TIMEOUT) });
    return {
      requiredKeys: host.started as string[],
      async lookup(coordinates, { flowFile, transaction }) {
        const { message } = await host.request({
          message: {
            op: 'lookup',
            coordinates: toWire(new Map(Object.entries(coordinates))),
            attributes: flowFile.attributes,
          },
          calls: environmentCalls(environment, () => transaction),
          signal: transaction.signal,
        });
        return fromWire(message) ?? undefined;
      },
      close: () => host.close(),
    };
  },
});
