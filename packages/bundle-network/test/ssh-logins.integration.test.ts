import { execFileSync } from 'node:child_process';
import { generateKeyPairSync } from 'node:crypto';
import { once } from 'node:events';
import { appendFileSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { connect } from 'node:net';
import { join } from 'node:path';
import { runChain } from '@headrace/testing';
import ssh2 from 'ssh2';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { SSH_PASSWORD, startOpenSsh } from '../../../test/servers/file-servers.ts';
import { newFolder } from './sockets.ts';

let server;
beforeAll(async () => void (server = await startOpenSsh(['LogLevel DEBUG1'])));
afterAll(() => server.stop());

/** Why the upload failed, or `success`. */
async function attempt(properties, workDirectory?) {
  const { ports } = await runChain({
    steps: [{ type: 'PutSFTP', properties: { ...server.login, ...properties } }],
    inputs: ['a'],
    workDirectory,
  });
  return ports['1.success'] ? 'success' : ports['1.failure'][0].attributes['headrace.failure'];
}

const publicKey = (name) => readFileSync(join(server.folder, `${name}.pub`), 'utf8').trim();

function fileWith(text) {
  const file = join(newFolder(), 'file');
  writeFileSync(file, text, { mode: 0o600 });
  return file;
}

test('strict checking takes only a listed key, of whichever type is listed', async () => {
  const name = `[127.0.0.1]:${server.port}`;
  const knowing = (text) => attempt({ 'Strict Host Key Checking': 'true', 'Host Key File': fileWith(text) });
  const hashed = fileWith(`${name} ${publicKey('host-ecdsa')}\n`);
  execFileSync('ssh-keygen', ['-H', '-f', hashed], { stdio: 'ignore' });
  expect(await knowing(readFileSync(hashed))).toBe('success');
  expect(await knowing(`\ufeff# hosts\r\nexample.org,[127.0.0.?]:* ${publicKey('host-ed25519')}\r\n`)).toBe('success');
  expect(await knowing(`example.org ${publicKey('host-ed25519')}`)).toMatch(/host key SHA256:\S+ .* is not in/);
  expect(await knowing(`${name} ${publicKey('user')}`)).toContain('is not the one in');
  expect(await knowing(`${name} ${publicKey('host-ed25519')}\n@revoked * ${publicKey('host-ed25519')}`)).toContain(
    'revoked',
  );
});

test('by default the first key is remembered, and another is refused', async () => {
  const workDirectory = newFolder();
  expect(await attempt({}, workDirectory)).toBe('success');
  expect(await attempt({}, workDirectory)).toBe('success');
  const file = join(workDirectory, 'known_hosts');
  expect(readFileSync(file, 'utf8').trim()).toBe(
    `[127.0.0.1]:${server.port} ${publicKey('host-ed25519').split(' ', 2).join(' ')}`,
  );
  writeFileSync(file, `[127.0.0.1]:${server.port} ${publicKey('user')}`);
  expect(await attempt({}, workDirectory)).toContain('is not the one in');
  expect(await attempt({ 'Strict Host Key Checking': 'false' }, workDirectory)).toBe('success');
});

test('a locked PKCS #8 key needs its passphrase', async () => {
  const encoding = { type: 'pkcs8', format: 'pem', cipher: 'aes-128-cbc', passphrase: 'key-passphrase' };
  const file = fileWith(generateKeyPairSync('ec', { namedCurve: 'P-256' }).privateKey.export(encoding));
  appendFileSync(
    join(server.folder, 'authorized'),
    execFileSync('ssh-keygen', ['-y', '-P', encoding.passphrase, '-f', file]),
  );
  expect(await attempt({ 'Private Key Path': file, 'Private Key Passphrase': encoding.passphrase })).toBe('success');
  expect(await attempt({ 'Private Key Path': file })).toContain('Cannot log in');
});

test('only the listed algorithms are offered, with compression', async () => {
  const lists = { 'Ciphers Allowed': 'unheard-of,aes256-ctr', 'Message Authentication Codes Allowed': 'hmac-sha2-512' };
  expect(await attempt({ ...lists, 'Use Compression': 'true' })).toBe('success');
  await expect.poll(server.log).toContain('cipher: aes256-ctr MAC: hmac-sha2-512 compression: zlib@openssh.com');
  expect(await attempt({ 'Ciphers Allowed': 'aes128-cbc' })).toContain('no matching');
  expect(await attempt({ 'Ciphers Allowed': 'unheard-of' })).toContain('Cannot log in');
});

test('the proxy settings of NiFi 1 lead through the proxy', async () => {
  const asked = [];
  const proxy = createServer().on('connect', ({ url }, socket) => {
    asked.push(url);
    socket.on('error', () => {}).write('HTTP/1.1 200 OK\r\n\r\n');
    socket.pipe(connect(server.port, '127.0.0.1').on('error', () => {})).pipe(socket);
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void proxy.close());
  expect(
    await attempt({ 'Proxy Type': 'HTTP', 'Proxy Host': '127.0.0.1', 'Proxy Port': `${proxy.address().port}` }),
  ).toBe('success');
  expect(asked).toEqual([`127.0.0.1:${server.port}`]);
});

test.each([
  ['fsync,posix-rename', 'success', ['input.dat']],
  ['write', 'Cannot write', []],
])('a server without %s', async (requests, outcome, files) => {
  const limited = await startOpenSsh([], `-P ${requests}`);
  onTestFinished(() => limited.stop());
  expect(await attempt(limited.login)).toContain(outcome);
  expect(await attempt(limited.login)).toContain(outcome);
  expect(readdirSync(limited.home)).toEqual(files);
});

test('a password logs in', async () => {
  expect(await attempt({ 'Private Key Path': null, Password: SSH_PASSWORD })).toBe('success');
});

// OpenSSH cannot be made to do either here, so this server is the client library's own.
test('a login by prompt, to a server that then falls silent', async () => {
  const method = 'keyboard-interactive';
  const silent = new ssh2.Server({ hostKeys: [readFileSync(join(server.folder, 'host-ecdsa'))] }, (client) => {
    client
      .on('error', () => {})
      .on('authentication', (login) => {
        const check = (given) => (given === 'right-password' ? login.accept() : login.reject([method]));
        if (login.method !== method) login.reject([method]);
        else login.prompt([{ prompt: 'Password:', echo: false }], ([given]) => check(given));
      });
    client.on('session', (accept) => accept().on('sftp', (start) => start().on('REALPATH', () => {})));
  });
  await once(silent.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void silent.close());
  const login = { Port: `${silent.address().port}`, 'Private Key Path': null, 'Data Timeout': '300 ms' };
  expect(await attempt({ ...login, Password: 'wrong-password' })).toContain('authentication methods failed');
  expect(await attempt({ ...login, Password: 'right-password' })).toContain('has not answered for 300 ms');
});
