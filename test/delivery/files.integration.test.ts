import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { describeSinkDelivery, describeSourceDelivery } from './index.ts';

function newDirectory() {
  const directory = mkdtempSync(join(tmpdir(), 'headrace-files-'));
  onTestFinished(() => rmSync(directory, { recursive: true }));
  return directory;
}

describeSourceDelivery('GetFile', {
  open() {
    const directory = newDirectory();
    return {
      step: { type: 'GetFile', properties: { 'Input Directory': directory, 'Polling Interval': '0 sec' } },
      send: (messages) => messages.forEach((message) => writeFileSync(join(directory, message), message)),
    };
  },
});

describeSinkDelivery('PutFile', {
  open() {
    const directory = newDirectory();
    return {
      step: { type: 'PutFile', properties: { Directory: directory } },
      received: () =>
        readdirSync(directory)
          .filter((name) => !name.startsWith('.'))
          .map((name) => readFileSync(join(directory, name), 'utf8')),
    };
  },
});
