import { createLogger, type TransactionReport } from '@headrace/engine';
import type { Monitoring, MonitoringOptions } from '@headrace/operations/monitoring';
import type { PreparedFlow } from 'headrace';

type Listener = (report: TransactionReport) => void;

/** Those who hear of each transaction. With none, the engine makes no reports. */
export class Observers {
  monitoring: Monitoring | undefined;
  private readonly members: { onTransaction: Listener; close?(): Promise<void> }[] = [];

  get onTransaction(): Listener | undefined {
    if (this.members.length === 0) return undefined;
    return (report) => this.members.forEach(({ onTransaction }) => onTransaction(report));
  }

  add(onTransaction: Listener, close?: () => Promise<void>): void {
    this.members.push({ onTransaction, close });
  }

  async close(): Promise<void> {
    for (const { close } of this.members) await close?.();
  }
}

function wantsSpans({ env } = process): boolean {
  const isOff = env.OTEL_SDK_DISABLED?.toLowerCase() === 'true' || env.OTEL_TRACES_EXPORTER === 'none';
  return !isOff && Boolean(env.OTEL_EXPORTER_OTLP_ENDPOINT || env.OTEL_EXPORTER_OTLP_TRACES_ENDPOINT);
}

/** Their libraries are slow to load, so each is imported only if it is asked for. */
export async function startObservers(
  { plan, options }: PreparedFlow,
  monitoring: Omit<MonitoringOptions, 'flow'> | undefined,
): Promise<Observers> {
  const observers = new Observers();
  if (monitoring) {
    const { startMonitoring } = await import('@headrace/operations/monitoring');
    observers.monitoring = await startMonitoring({ ...monitoring, flow: plan.flow.name });
    observers.add(observers.monitoring.onTransaction, observers.monitoring.close);
  }
  if (wantsSpans()) {
    const { startTracing } = await import('@headrace/operations/tracing');
    const { onTransaction, close } = startTracing(plan.flow.name, createLogger(options.log));
    observers.add(onTransaction, close);
  }
  return observers;
}
