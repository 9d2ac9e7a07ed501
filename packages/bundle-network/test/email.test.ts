import { runChain } from '@headrace/testing';
import { afterAll, expect, test } from 'vitest';
import { makeCertificates } from '../../../test/certificates.ts';
import { mailServer } from './smtp.ts';
import { tcpReceiver } from './sockets.ts';

const certificates = makeCertificates();
afterAll(() => certificates.remove());
const LOGIN = { 'SMTP Username': 'me', 'SMTP Password': 'mail-password' };

async function send(more, { inputs = ['content'], attributes = {}, server = {}, services = {} } = {}) {
  const { mails, properties } = await mailServer(server);
  const { ports } = await runChain({
    steps: [{ type: 'PutEmail', properties: { ...properties, ...more } }],
    inputs,
    attributes,
    services,
  });
  const [head, ...body] = mails[0]?.raw.split('\r\n\r\n') ?? [];
  return { mails, head, body: body.join('\r\n\r\n'), failure: ports['1.failure']?.[0].attributes['headrace.failure'] };
}

test('mails go to every recipient over one connection, and BCC is not shown', async () => {
  const properties = {
    ...LOGIN,
    CC: 'a@example.org, "B, C" <b@example.org>',
    BCC: 'hidden@example.org',
    'email-ff-content-as-message': 'true',
    'Content Type': 'text/html',
  };
  const { mails, head, body } = await send(properties, { inputs: ['<b>one</b>', 'two'] });
  expect(mails[0]).toMatchObject({
    from: 'flow@example.org',
    user: 'me',
    to: ['to', 'a', 'b', 'hidden'].map((name) => `${name}@example.org`),
  });
  expect(mails[1].id).toBe(mails[0].id);
  expect(head).toContain('Content-Type: text/html; charset=utf-8');
  expect(head).toContain('Subject: Message from NiFi');
  expect(head).not.toContain('hidden');
  expect(
    Buffer.from(body, /base64/.test(head) ? 'base64' : 'utf8')
      .toString()
      .trim(),
  ).toBe('<b>one</b>');
});

test('the content is attached byte for byte', async () => {
  const bytes = Buffer.from('a\nb\r\n\xff', 'latin1');
  const { body } = await send(
    { 'Attach File': 'true', Message: 'See this.' },
    { inputs: [bytes], attributes: { filename: 'a.csv', 'mime.type': 'text/csv' } },
  );
  for (const part of ['See this.', 'Content-Type: text/csv', 'filename=a.csv', bytes.toString('base64')])
    expect(body).toContain(part);
});

test('attributes stay text', async () => {
  const forged = 'x\r\nBcc: other@example.org';
  const attributes = {
    text: forged,
    filename: forged,
    'mime.type': `text/plain\r\n${forged}`,
    Bcc: 'other@example.org',
    'Content-Type': 'text/html',
    [forged]: 'x',
  };
  const properties = {
    Subject: '${text}',
    'SMTP X-Mailer Header': '${text}',
    'attribute-name-regex': '(?s).*',
    'Attach File': 'true',
  };
  const { mails, head } = await send(properties, { attributes });
  expect(mails[0].to).toEqual(['to@example.org']);
  expect(mails[0].raw).not.toMatch(/^Bcc:|text\/html/im);
  expect(head).toContain('Text: x Bcc: other@example.org');
  expect((await send({ To: 'a@example.org${text}' }, { attributes })).failure).toContain('not a list of addresses');
});

test('attributes can be listed', async () => {
  const { body } = await send(
    { Message: 'Hello', 'Include All Attributes In Message': 'true' },
    { attributes: { color: 'red' } },
  );
  expect(body.replaceAll('=3D', '=')).toMatch(/^Hello[^]*FlowFile Attributes:[^]*\tcolor = 'red'/);
});

test('a refused recipient or login fails the FlowFile', async () => {
  expect((await send({ CC: 'unknown@example.org' })).failure).toContain('refused the mail for unknown@example.org');
  expect((await send({ CC: 'unknown@example.org', 'mail.smtp.sendpartial': 'true' })).failure).toBeUndefined();
  expect((await send({ ...LOGIN, 'SMTP Password': 'bad-password' })).failure).toContain('Invalid login');
});

test('STARTTLS is binding, and needs a trusted certificate', async () => {
  const server = certificates.options(certificates.server);
  const starting = { ...LOGIN, 'SMTP TLS': 'true' };
  expect(await send(starting)).toMatchObject({ mails: [], failure: expect.stringContaining('STARTTLS') });
  expect(await send(starting, { server })).toMatchObject({
    mails: [],
    failure: expect.stringContaining('certificate'),
  });
  const services = { tls: certificates.service() };
  expect((await send({ ...starting, 'SSL Context Service': 'tls' }, { server, services })).mails[0].secure).toBe(true);
  expect((await send(LOGIN, { server })).mails[0].secure).toBe(true);
});

test('a connection can start with TLS', async () => {
  const server = { ...certificates.options(certificates.server), secure: true };
  expect(
    (await send({ 'mail.smtp.ssl.enable': 'true', 'mail.smtp.ssl.trust': '127.0.0.1' }, { server })).mails,
  ).toHaveLength(1);
});

test('it logs in with an OAuth2 token', async () => {
  const answer = '{"access_token":"mail-token","expires_in":3600}';
  const response = `HTTP/1.1 200 OK\r\nContent-Type: application/json\r\nContent-Length: ${answer.length}\r\n\r\n${answer}`;
  const { target } = await tcpReceiver({ accept: (socket) => socket.once('data', () => socket.end(response)) });
  const properties = {
    'Authorization Server URL': `http://127.0.0.1:${target.Port}`,
    'Grant Type': 'client_credentials',
    'Client ID': 'flow',
    'Client Secret': 'client-secret',
  };
  const { mails } = await send(
    { 'SMTP Username': 'me', 'Authorization Mode': 'Use OAuth2', 'OAuth2 Access Token Provider': 'tokens' },
    {
      services: { tokens: { type: 'StandardOauth2AccessTokenProvider', properties } },
      server: { authMethods: ['XOAUTH2'], onAuth: ({ accessToken }, _, done) => done(null, { user: accessToken }) },
    },
  );
  expect(mails[0].user).toBe('mail-token');
});

test('a JavaMail setting that we lack is refused by name', async () => {
  await expect(send({ 'mail.smtp.socks.host': '127.0.0.1' })).rejects.toThrow(
    '"mail.smtp.socks.host" is not supported',
  );
});
