import { Readable } from 'node:stream';
import type { Content, FlowFile, ProcessorContext, ResourceReferences, Transform } from '@headrace/sdk';
import * as openpgp from 'openpgp';
import type { PgpSettings } from './pgp-settings.ts';

type Chunks = AsyncIterable<Uint8Array | string>;

/** Every binary packet starts with a set bit, and so does nothing in armour but a byte order mark. */
const isArmored = (start: Buffer): boolean => start[0]! < 0x80 || start[0] === 0xef;

const webStream = (stream: Readable): never => Readable.toWeb(stream) as never;

function readKeyring(file: ResourceReferences): Promise<openpgp.Key[]> {
  const bytes = file.asResource().readSync();
  return isArmored(bytes)
    ? openpgp.readKeys({ armoredKeys: bytes.toString().trim() })
    : openpgp.readKeys({ binaryKeys: bytes });
}

async function recipientIn(file: ResourceReferences, wanted: string): Promise<openpgp.Key> {
  const isWanted = ({ userID: id }: openpgp.User): boolean => [id?.userID, id?.name, id?.email].includes(wanted.trim());
  const key = (await readKeyring(file)).find(({ users }) => users.some(isWanted));
  if (!key) throw new Error(`${file.asResource().location} has no key for "${wanted}".`);
  return key;
}

/** Each key may have a passphrase of its own, so one that opens is enough. */
async function privateKeysIn(file: ResourceReferences, passphrase = ''): Promise<openpgp.PrivateKey[]> {
  const keys = (await readKeyring(file)).filter((key) => key.isPrivate());
  const results = await Promise.allSettled(
    keys.map(async (privateKey) =>
      privateKey.isDecrypted() ? privateKey : openpgp.decryptKey({ privateKey, passphrase }),
    ),
  );
  const opened = results.flatMap((result) => (result.status === 'fulfilled' ? [result.value] : []));
  if (opened.length === 0)
    throw new Error(`${file.asResource().location} has no private key that the passphrase opens.`);
  return opened;
}

export async function pgpTransform(
  settings: PgpSettings,
  context: ProcessorContext,
): Promise<Transform<'success' | 'failure'>> {
  const { mode, algorithm, password, publicKeyring, userId, privateKeyring, passphrase, pgpCipher } = settings;
  const encryptionKeys = publicKeyring && (await recipientIn(publicKeyring, userId!));
  const decryptionKeys = privateKeyring && (await privateKeysIn(privateKeyring, passphrase?.reveal()));
  const passwords = password && !encryptionKeys && !decryptionKeys ? [password.reveal().normalize('NFC')] : undefined;

  async function encrypt(flowFile: FlowFile): Promise<Chunks> {
    const message = await openpgp.createMessage({
      binary: webStream(flowFile.content.stream()),
      filename: flowFile.attribute('filename'),
    });
    const format = (algorithm === 'PGP' ? 'binary' : 'armored') as 'binary';
    const config = { preferredSymmetricAlgorithm: pgpCipher };
    return (await openpgp.encrypt({ message, encryptionKeys, passwords, format, config })) as Chunks;
  }

  async function decrypt(content: Content): Promise<Chunks> {
    const message = await (isArmored(content.slice(0, 1).bytes())
      ? openpgp.readMessage({
          armoredMessage: webStream(
            content
              .stream()
              .setEncoding('utf8')
              .map((text: string) => text.replace('\ufeff', '')),
          ),
        })
      : openpgp.readMessage({ binaryMessage: webStream(content.stream()) }));
    // The stream fails at its end if the content was changed, and nothing is routed before that.
    const config = { allowUnauthenticatedStream: true };
    return (await openpgp.decrypt({ message, decryptionKeys, passwords, format: 'binary', config }))
      .data as unknown as Chunks;
  }

  return async (flowFile, to) => {
    try {
      const writer = context.newContent();
      for await (const chunk of await (mode === 'Encrypt' ? encrypt(flowFile) : decrypt(flowFile.content))) {
        writer.write(chunk);
        context.progress();
      }
      to.success(flowFile.withContent(writer.finish()));
    } catch (error) {
      to.failure(flowFile, error);
    }
  };
}
