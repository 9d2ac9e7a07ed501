import { renameSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe } from 'vitest';
import { describeSinkDelivery, describeSourceDelivery } from '../../../test/delivery/index.ts';
import { startOpenSsh, startVsftpd } from '../../../test/servers/file-servers.ts';
import { remoteFolder } from './remote-folder.ts';
import { mailServer } from './smtp.ts';

describe.each([
  ['SFTP', startOpenSsh],
  ['FTP', startVsftpd],
])('%s', (protocol, start) => {
  let server;
  beforeAll(async () => void (server = await start()));
  afterAll(() => server.stop());
  const restart = () => server.restart();
  const step = (verb, properties) => ({ type: verb + protocol, properties: { ...server.login, ...properties } });

  function source(verb, properties, followedBy = () => []) {
    const open = () => {
      const folder = remoteFolder(server);
      function send(messages) {
        for (const message of messages) {
          folder.write('.next', message);
          renameSync(join(folder.path, '.next'), join(folder.path, message));
        }
      }
      return { step: step(verb, { 'Remote Path': folder.name, ...properties }), followedBy: followedBy(), send };
    };
    return { open, restart };
  }

  describeSourceDelivery(`Get${protocol}`, source('Get', { 'Polling Interval': '0 sec', 'Max Selects': '5' }));

  // The steps are the same for both protocols, so one listing is enough.
  if (protocol === 'SFTP') {
    const fetch = () => [step('Fetch', { 'Remote File': '${path}/${filename}', 'Completion Strategy': 'Delete File' })];
    describeSourceDelivery('ListSFTP and FetchSFTP', source('List', {}, fetch));
  }

  describeSinkDelivery(`Put${protocol}`, {
    restart,
    open() {
      const folder = remoteFolder(server);
      return {
        step: step('Put', { 'Remote Path': folder.name, 'Conflict Resolution': 'FAIL' }),
        received: () => Object.values(folder.contents()),
      };
    },
  });
});

describeSinkDelivery('PutEmail', {
  async open() {
    const { mails, properties } = await mailServer();
    return {
      step: { type: 'PutEmail', properties: { ...properties, Subject: '${message}' } },
      received: () => mails.map(({ raw }) => /^Subject: (.*)/m.exec(raw)[1]),
    };
  },
});
