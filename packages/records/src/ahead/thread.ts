// The scanning thread's own code. The build makes one file of it.
import { workerData } from 'node:worker_threads';
import { Content } from '@headrace/sdk';
import { CsvScanner } from '../csv/csv-scanner.ts';
import { JsonScanner } from '../json/json-scanner.ts';
import { CELL_CAPACITY, WINDOW_SIZE } from '../scanning/input-window.ts';
import type { Scanner } from '../scanning/scanner.ts';
import { Ring } from './ring.ts';
import type { Order, Report, ThreadData } from './scan-ahead.ts';

const SCANNERS = { csv: CsvScanner, json: JsonScanner };

const { port, memory } = workerData as ThreadData;
const ring = new Ring(memory);

function scan({ session, file, from: start, state, plan, width }: Order): void {
  const { descriptor } = file;
  const content = Content.fromFile({ path: '', descriptor, claimable: false }, file.start, file.end);
  const scanner: Scanner = SCANNERS[plan.format].twin(content, plan as never);
  let from = start;
  for (const { bytes, cells, ...progress } of scanner.scanForOther(from, state, width)) {
    if (ring.session !== session) return;
    // A record that is too large for a slot is left to the reader.
    if (bytes.length <= WINDOW_SIZE && cells.length <= CELL_CAPACITY) {
      ring.fill(bytes, cells);
      port.postMessage({ ...progress, session, from } satisfies Report);
    }
    from = progress.offset + progress.position;
  }
}

port.on('message', (order: Order) => {
  try {
    if (ring.session === order.session) scan(order);
  } catch {
    // The reader meets the same fault, and reports it.
  }
});
