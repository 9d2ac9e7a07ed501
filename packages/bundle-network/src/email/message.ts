import { redact, type FlowFile, type PerFlowFile } from '@headrace/sdk';
import type { SendMailOptions } from 'nodemailer';
import addressparser from 'nodemailer/lib/addressparser';
import { setting } from './connection.ts';
import type { EmailValues } from './properties.ts';

const HEADER_NAME = /^[!-9;-~]+$/;
/** An attribute must not add a recipient, or change how the mail is read. */
const RESERVED =
  /^(?:from|sender|to|cc|bcc|reply-to|return-path|subject|resent-.*|mime-version|content-(?:type|transfer-encoding|disposition))$/i;
const MEDIA_TYPE = /^\s*([\w.+-]+\/[\w.+-]+)\s*(?:;|$)/;
const ADDRESS = /^[^\s<>@]+(?:@[^\s<>@]+)?$/;

const oneLine = (text: string): string => text.replace(/[\r\n]+/g, ' ');

function addresses(name: string, text = ''): { name: string; address: string }[] {
  const list = text.trim();
  const parsed = addressparser(list, { flatten: true }).map((each) =>
    // A bare word is an account on the server itself.
    each.address ? { name: each.name, address: each.address } : { name: '', address: each.name },
  );
  if (!/[\r\n]/.test(list) && parsed.every(({ address }) => ADDRESS.test(address))) return parsed;
  throw new Error(`${name} came out as ${JSON.stringify(text)}, which is not a list of addresses.`);
}

const escapeHtml = (text: string): string => text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);

/** Laid out as NiFi does, for those who parse it. */
function attributeList(flowFile: FlowFile): string {
  const lines = (pairs: object): string =>
    Object.entries(pairs)
      .map(([name, value]) => `\n\t${name} = '${value}'`)
      .join('');
  const standard = {
    id: flowFile.uuid,
    entryDate: new Date(flowFile.identity.enteredAt).toISOString(),
    fileSize: flowFile.size,
  };
  return redact(
    `\n\n${'-'.repeat(50)}\n\nStandard FlowFile Metadata:${lines(standard)}\nFlowFile Attributes:${lines(flowFile.attributes)}\n`,
  );
}

function bodyOf(values: EmailValues, flowFile: FlowFile): { contentType: string; content: Buffer } {
  const given = values.contentType(flowFile);
  const type = MEDIA_TYPE.exec(given)?.[1];
  if (!type) throw new Error(`Content Type came out as ${JSON.stringify(given)}, which is not a media type.`);
  const text = values.sendsContent(flowFile)
    ? flowFile.content.text(values.charset)
    : (values.message?.(flowFile) ?? '');
  const list = values.listsAttributes ? attributeList(flowFile) : '';
  return {
    contentType: `${type}; charset=utf-8`,
    content: Buffer.from(text + (/html/i.test(type) ? escapeHtml(list) : list) || '\n'),
  };
}

function headersOf({ headerNames }: EmailValues, flowFile: FlowFile): { key: string; value: string }[] {
  const names = headerNames ? flowFile.attributeNames().filter((name) => headerNames.matches(name)) : [];
  return names
    .filter((name) => HEADER_NAME.test(name) && !RESERVED.test(name))
    .map((key) => ({ key, value: oneLine(flowFile.attribute(key)!) }));
}

export function messageFor(values: EmailValues, flowFile: FlowFile): SendMailOptions {
  const listed = (name: string, value: PerFlowFile<string> | undefined): ReturnType<typeof addresses> =>
    addresses(name, value?.(flowFile));
  const [from] = listed('From', values.from);
  const [to, cc, bcc] = [listed('To', values.to), listed('CC', values.cc), listed('BCC', values.bcc)];
  const recipients = [...to, ...cc, ...bcc].map(({ address }) => address);
  if (!from || recipients.length === 0) throw new Error(`${from ? 'To, CC and BCC' : 'From'} came out empty.`);
  const [returnTo = from] = addresses('mail.smtp.from', setting(values, 'from', flowFile));
  const attachment = values.attaches && {
    filename: oneLine(flowFile.attribute('filename') ?? ''),
    contentType: MEDIA_TYPE.exec(flowFile.attribute('mime.type') ?? '')?.[1] ?? 'application/octet-stream',
    contentTransferEncoding: 'base64' as const,
    contentDisposition: 'attachment' as const,
    content: flowFile.content.stream(),
  };
  return {
    envelope: { from: returnTo.address, to: recipients },
    from,
    to,
    cc,
    replyTo: listed('Reply-To', values.replyTo),
    subject: oneLine(values.subject(flowFile)),
    xMailer: oneLine(values.mailer(flowFile)),
    headers: headersOf(values, flowFile),
    alternatives: [bodyOf(values, flowFile)],
    attachments: attachment ? [attachment] : [],
    disableFileAccess: true,
    disableUrlAccess: true,
  };
}
