import { hash } from 'node:crypto';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Content, makeDirectory, replaceFile, syncDirectory, type ComponentContext } from '@headrace/sdk';
import type { Message } from './message.ts';

const FORMAT = 1;

interface Stored {
  readonly format: number;
  readonly messages: readonly (Omit<Message, 'bytes'> & { readonly base64: string })[];
}

/** The file in which a listener leaves its undelivered messages for the next run. */
export class Backlog {
  readonly path: string;

  constructor({ workDirectory, id }: ComponentContext, endpoint: string) {
    this.path = join(workDirectory, 'listeners', `${endpoint}-${hash('sha1', id).slice(0, 12)}.json`);
  }

  read(): Message[] {
    if (!existsSync(this.path)) return [];
    try {
      const { format, messages } = JSON.parse(readFileSync(this.path, 'utf8')) as Stored;
      if (format !== FORMAT) throw new Error(`it has format ${format}, which needs a later Headrace`);
      return messages.map(({ base64, ...rest }) => ({ ...rest, bytes: Buffer.from(base64, 'base64') }));
    } catch (cause) {
      throw new Error(`Cannot read the messages that the last run left in ${this.path}`, { cause });
    }
  }

  async write(messages: readonly Message[]): Promise<void> {
    const stored: Stored = {
      format: FORMAT,
      messages: messages.map(({ bytes, ...rest }) => ({ ...rest, base64: bytes.toString('base64') })),
    };
    await makeDirectory(dirname(this.path));
    await replaceFile(this.path, Content.from(JSON.stringify(stored)), 0o600);
    await syncDirectory(dirname(this.path));
  }

  remove(): void {
    rmSync(this.path, { force: true });
  }
}
