import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { SMTPServer } from 'smtp-server';
import { onTestFinished } from 'vitest';

/** A loopback mail server. It refuses the recipient `unknown@example.org`. */
export async function mailServer(options = {}) {
  const mails = [];
  const server = new SMTPServer({
    authOptional: true,
    allowInsecureAuth: true,
    disableReverseLookup: true,
    closeTimeout: 10,
    disabledCommands: 'key' in options ? [] : ['STARTTLS'],
    onAuth: ({ username, password }, _, done) =>
      done(password === 'mail-password' ? null : new Error('Wrong'), { user: username }),
    onRcptTo: ({ address }, _, done) => done(address === 'unknown@example.org' ? new Error('No such user') : null),
    onData(stream, { id, envelope, user, secure }, done) {
      const to = envelope.rcptTo.map(({ address }) => address);
      void text(stream).then(
        (raw) => (mails.push({ id, to, from: envelope.mailFrom.address, user, secure, raw }), done()),
      );
    },
    ...options,
  }).on('error', () => {});
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => new Promise<void>((done) => server.close(done)));
  const properties = {
    'SMTP Hostname': '127.0.0.1',
    'SMTP Port': `${server.server.address().port}`,
    From: 'Flow <flow@example.org>',
    To: 'to@example.org',
  };
  return { mails, properties };
}
