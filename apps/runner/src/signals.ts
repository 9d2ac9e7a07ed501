import { tell } from './terminal.ts';

/** Kubernetes allows 30 seconds between SIGTERM and SIGKILL, and the rollback needs some of them. */
const GRACE = 20_000;

export interface Interruptions {
  /** The first SIGTERM or SIGINT: finish the current transaction. */
  readonly stop: AbortSignal;
  /** A second one, or the end of the grace period: roll it back. */
  readonly signal: AbortSignal;
  release(): void;
}

export function listenForSignals(): Interruptions {
  const [stop, cancel] = [new AbortController(), new AbortController()];
  const onSignal = (): void => {
    if (cancel.signal.aborted) process.exit(1);
    if (stop.signal.aborted) return cancel.abort();
    tell('Stopping after the current transaction. Signal again to roll it back.');
    stop.abort();
    setTimeout(() => cancel.abort(), GRACE).unref();
  };
  process.on('SIGTERM', onSignal).on('SIGINT', onSignal);
  return {
    stop: stop.signal,
    signal: cancel.signal,
    release: () => void process.off('SIGTERM', onSignal).off('SIGINT', onSignal),
  };
}
