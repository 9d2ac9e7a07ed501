import { execFileSync, spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, chownSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer, type Socket } from 'node:net';
import { tmpdir, userInfo } from 'node:os';
import { join } from 'node:path';
import type { Identity } from '../certificates.ts';
import { freePort } from './free-port.ts';

export const SSH_PASSWORD = 'ssh-test-password';

const NOBODY = 65_534;
/** Root may read everything, which would leave permissions untested. */
const ACCOUNT = process.getuid?.() === 0 ? { uid: NOBODY, gid: NOBODY } : undefined;

export interface FileServer {
  readonly port: number;
  /** Has the server's keys and configuration. */
  readonly folder: string;
  /** Where a login starts. */
  readonly home: string;
  /** The properties that a processor needs to log in. */
  readonly login: Readonly<Record<string, string>>;
  /** What the server has logged. */
  log(): string;
  /** Drops every connection. */
  restart(): Promise<void>;
  stop(): Promise<void>;
}

function newFolder(): { folder: string; home: string } {
  const folder = mkdtempSync(join(tmpdir(), 'headrace-file-server-'));
  const home = join(folder, 'home');
  mkdirSync(home);
  for (const each of [folder, home]) chmodSync(each, 0o777);
  return { folder, home };
}

/** Runs the program for each connection, as inetd does, so that every session can be ended. */
async function serve(
  place: { folder: string; home: string },
  login: object,
  program: string,
  args: string[],
  env = {},
): Promise<FileServer> {
  if (!existsSync(program)) throw new Error(`${program} is not installed: run .ci/install.d/network.sh`);
  const sessions = new Map<ChildProcess, Socket>();
  let log = '';
  const server = createServer({ pauseOnConnect: true, noDelay: true }, (socket) => {
    const child = spawn(program, args, { stdio: [socket, socket, 'pipe'], cwd: place.home, env, ...ACCOUNT });
    sessions.set(
      child,
      socket.on('error', () => {}),
    );
    child.stderr.on('data', (chunk: Buffer) => (log += chunk.toString()));
    child.on('exit', () => (sessions.delete(child), socket.destroy()));
  });
  const port = await freePort();
  await once(server.listen(port, '127.0.0.1'), 'listening');
  async function restart(): Promise<void> {
    await Promise.all(
      Array.from(sessions, ([child, socket]) => {
        const exited = once(child, 'exit');
        socket.end(() => child.kill('SIGKILL'));
        return exited;
      }),
    );
  }
  return {
    ...place,
    port,
    login: { Hostname: '127.0.0.1', Port: `${port}`, ...login },
    log: () => log,
    restart,
    async stop() {
      server.close();
      await restart();
      rmSync(place.folder, { recursive: true, force: true });
    },
  };
}

/** Debian's OpenSSH, with the host keys `host-ed25519` and `host-ecdsa` and the user's key `user` in its folder. */
export function startOpenSsh(settings: readonly string[] = [], sftpFlags = ''): Promise<FileServer> {
  const place = newFolder();
  const at = (name: string): string => join(place.folder, name);
  for (const [name, type] of Object.entries({ 'host-ed25519': 'ed25519', 'host-ecdsa': 'ecdsa', user: 'ed25519' }))
    execFileSync('ssh-keygen', ['-q', '-N', '', '-t', type, '-f', at(name)], { ...ACCOUNT });
  writeFileSync(at('authorized'), readFileSync(at('user.pub')));
  const configuration = [
    ...settings,
    `HostKey ${at('host-ed25519')}`,
    `HostKey ${at('host-ecdsa')}`,
    `AuthorizedKeysFile ${at('authorized')}`,
    `Subsystem sftp internal-sftp ${sftpFlags}`,
    `ForceCommand internal-sftp ${sftpFlags}`,
    'DisableForwarding yes',
    'KbdInteractiveAuthentication no',
    'StrictModes no',
  ];
  writeFileSync(at('sshd_config'), configuration.join('\n'));
  // The server has its own list of accounts, so that none of the machine's is involved.
  const { uid, gid } = ACCOUNT ?? userInfo();
  const hash = execFileSync('openssl', ['passwd', '-6', SSH_PASSWORD], { encoding: 'utf8' }).trim();
  writeFileSync(at('passwd'), `flow:${hash}:${uid}:${gid}::${place.home}:/bin/false\n`);
  writeFileSync(at('group'), `flow:x:${gid}:\n`);
  const env = { LD_PRELOAD: 'libnss_wrapper.so', NSS_WRAPPER_PASSWD: at('passwd'), NSS_WRAPPER_GROUP: at('group') };
  const login = { Username: 'flow', 'Private Key Path': at('user') };
  return serve(place, login, '/usr/sbin/sshd', ['-i', '-e', '-f', at('sshd_config')], env);
}

/** Debian's vsftpd, which takes any password. With an identity it demands TLS. */
export function startVsftpd(identity?: Identity): Promise<FileServer> {
  const place = newFolder();
  const [configuration, pem] = [join(place.folder, 'vsftpd.conf'), join(place.folder, 'server.pem')];
  const enabled = [
    'run_as_launching_user',
    'anonymous_enable',
    'write_enable',
    'anon_upload_enable',
    'anon_mkdir_write_enable',
    'anon_other_write_enable',
    'ascii_upload_enable',
    'ascii_download_enable',
  ];
  const settings = [
    `anon_root=${place.home}`,
    'anon_umask=022',
    'anon_world_readable_only=NO',
    'listen=NO',
    'seccomp_sandbox=NO',
  ];
  if (identity) {
    writeFileSync(pem, identity.key + identity.cert);
    enabled.push('ssl_enable', 'allow_anon_ssl', 'force_anon_logins_ssl', 'force_anon_data_ssl');
    settings.push(`rsa_cert_file=${pem}`);
  }
  writeFileSync(configuration, [...enabled.map((name) => `${name}=YES`), ...settings, ''].join('\n'));
  // It reads no configuration that another account owns.
  if (ACCOUNT) chownSync(configuration, NOBODY, NOBODY);
  return serve(place, { Username: 'anonymous', Password: 'ftp-test-password' }, '/usr/sbin/vsftpd', [configuration]);
}
