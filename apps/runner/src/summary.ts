import { formatDuration, type FlowStatus } from '@headrace/sdk';
import { plural } from './terminal.ts';

const PROGRESS_INTERVAL = 500;
const CLEAR_LINE = '\r\x1b[K';

const sum = (status: FlowStatus, count: 'failed' | 'received'): number =>
  status.processors.reduce((total, processor) => total + processor[count], 0);

export function summarize(status: FlowStatus, milliseconds: number): string {
  const { name, committed, rolledBack, read, output, parked, setAside } = status;
  const failed = sum(status, 'failed');
  const parts = [
    `${plural(read, 'FlowFile')} in`,
    output > 0 && `${output} to output ports`,
    failed > 0 && `${failed} failed at a processor`,
    parked > 0 && `${parked} parked (see headrace parked list)`,
    setAside > 0 && `${setAside} set aside as dead letters`,
    `${plural(committed, 'transaction')} committed`,
    rolledBack > 0 && `${rolledBack} rolled back`,
  ];
  return `${name}: ${parts.filter(Boolean).join(', ')}, ${formatDuration(milliseconds)}.`;
}

/** Keeps one line on the terminal up to date. Returns the function that removes it. */
export function showProgress(status: () => FlowStatus | undefined): () => void {
  if (!process.stderr.isTTY) return () => {};
  const startedAt = performance.now();
  const timer = setInterval(() => {
    const now = status();
    if (!now) return;
    const elapsed = formatDuration(performance.now() - startedAt);
    const line = `${elapsed}: ${plural(sum(now, 'received'), 'processor step')}, ${plural(now.committed, 'transaction')} committed`;
    // The cursor goes back to the start, so that a log line simply covers this one.
    process.stderr.write(`${CLEAR_LINE}${line.slice(0, process.stderr.columns - 1)}\r`);
  }, PROGRESS_INTERVAL).unref();
  return () => {
    clearInterval(timer);
    process.stderr.write(CLEAR_LINE);
  };
}
