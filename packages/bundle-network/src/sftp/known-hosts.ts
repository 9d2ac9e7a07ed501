import { createHmac, hash } from 'node:crypto';
import { appendFileSync, existsSync, mkdirSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import type { Login } from '../remote/servers.ts';
import type { SftpValues } from './properties.ts';

const LINE = /^(?:@(\S+)\s+)?([^#\s]\S*)\s+(\S+)\s+(\S+)/;

function matches(patterns: string, name: string): boolean {
  const [, salt, digest] = /^\|1\|(.+)\|(.+)$/.exec(patterns) ?? [];
  if (salt) return createHmac('sha1', Buffer.from(salt, 'base64')).update(name).digest('base64') === digest;
  const fitting = patterns.split(',').filter((pattern) => {
    const source = pattern
      .replace(/^!/, '')
      .replace(/[^\w*?]/g, '\\$&')
      .replaceAll('*', '.*')
      .replaceAll('?', '.');
    return new RegExp(`^${source}$`, 'i').test(name);
  });
  return fitting.length > 0 && !fitting.some((pattern) => pattern.startsWith('!'));
}

/** What a `known_hosts` file says of one server. */
export class HostKeys {
  private readonly name: string;
  private readonly file: string | undefined;
  private readonly unknown: 'refuse' | 'remember' | 'accept';
  private readonly entries: { marker: string | undefined; type: string; key: Buffer }[];

  constructor({ host, port }: Login, { isStrict, hostKeyFile }: SftpValues, workDirectory: string) {
    this.name = port === 22 ? host.toLowerCase() : `[${host.toLowerCase()}]:${port}`;
    this.unknown = (isStrict ?? Boolean(hostKeyFile)) ? 'refuse' : isStrict === undefined ? 'remember' : 'accept';
    const folder = { refuse: join(homedir(), '.ssh'), remember: workDirectory, accept: undefined }[this.unknown];
    this.file = hostKeyFile || (folder && join(folder, 'known_hosts'));
    const text = this.file && (hostKeyFile || existsSync(this.file)) ? readFileSync(this.file, 'utf8') : '';
    this.entries = text.split('\n').flatMap((line) => {
      const [, marker, patterns, type, key] = LINE.exec(line.trim()) ?? [];
      const applies = patterns && marker !== 'cert-authority' && matches(patterns, this.name);
      return applies ? { marker, type: type!, key: Buffer.from(key!, 'base64') } : [];
    });
  }

  /** Whether we could check the key that this algorithm would bring. A server may have one of each type. */
  knows(algorithm: string): boolean {
    return this.entries.some(({ marker, type }) => !marker && type === algorithm.replace(/^rsa-sha2-\d+$/, 'ssh-rsa'));
  }

  /** Throws unless the key is acceptable. */
  check(key: Buffer): void {
    const { name, file, entries } = this;
    const subject = `The host key SHA256:${hash('sha256', key, 'base64').replace(/=+$/, '')} of ${name}`;
    const same = entries.filter((entry) => entry.key.equals(key));
    if (same.some(({ marker }) => marker === 'revoked')) throw new Error(`${subject} is revoked in ${file}.`);
    if (same.length > 0) return;
    if (entries.some(({ marker }) => !marker))
      throw new Error(`${subject} is not the one in ${file}. If the server has a new key, replace its line there.`);
    if (this.unknown === 'refuse') throw new Error(`${subject} is not in ${file}. Add it, as ssh-keyscan prints it.`);
    if (this.unknown === 'accept') return;
    const type = key.toString('latin1', 4, 4 + key.readUInt32BE());
    if (!/^[\w.:[\]-]+ [\w@.-]+$/.test(`${name} ${type}`)) throw new Error(`${subject} cannot be written down.`);
    mkdirSync(dirname(file!), { recursive: true });
    appendFileSync(file!, `${name} ${type} ${key.toString('base64')}\n`);
    entries.push({ marker: undefined, type, key });
  }
}
