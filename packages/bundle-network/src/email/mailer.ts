import { errorCode, type FlowFile, type Logger } from '@headrace/sdk';
import { createTransport, type Transporter } from 'nodemailer';
import type { SMTPPoolSentMessageInfo } from 'nodemailer/lib/smtp-pool';
import { connectionFor, setting, type Connection } from './connection.ts';
import { messageFor } from './message.ts';
import type { EmailValues } from './properties.ts';

/** After a failed login or connection, other mails fail at once for this long, so that a batch cannot lock an account. */
const RETRY_AFTER = 1000;
const ABOUT_ONE_MAIL = ['EENVELOPE', 'EMESSAGE', 'ESTREAM'];

interface Line {
  readonly key: string;
  readonly transport: Transporter<SMTPPoolSentMessageInfo>;
  failure?: { readonly error: unknown; readonly until: number };
}

/** Sends one mail after the other, over one connection for as long as the settings stay the same. */
export class Mailer {
  private readonly values: EmailValues;
  private readonly log: Logger;
  private line: Line | undefined;

  constructor(values: EmailValues, log: Logger) {
    this.values = values;
    this.log = log;
  }

  async send(flowFile: FlowFile): Promise<void> {
    const { values } = this;
    const message = messageFor(values, flowFile);
    const token = await values.tokens?.token();
    const connection = connectionFor(values, flowFile, token?.value.reveal());
    const line = this.lineFor(connection);
    if (line.failure && performance.now() < line.failure.until) throw line.failure.error;
    const { rejected } = await line.transport.sendMail(message).catch((cause: unknown) => {
      const error = new Error(`Cannot send through ${connection.options.host}:${connection.options.port}`, { cause });
      if (token && errorCode(cause) === 'EAUTH') values.tokens!.discard(token);
      if (!ABOUT_ONE_MAIL.includes(String(errorCode(cause))))
        line.failure = { error, until: performance.now() + RETRY_AFTER };
      throw error;
    });
    if (rejected.length === 0) return;
    const problem = `The server refused the mail for ${rejected.join(', ')}. The other recipients get it.`;
    if (setting(values, 'sendpartial', flowFile) !== 'true') throw new Error(problem);
    this.log.warn(problem);
  }

  close(): void {
    this.line?.transport.close({ force: true });
    this.line = undefined;
  }

  private lineFor(connection: Connection): Line {
    const key = JSON.stringify(connection);
    if (this.line?.key === key) return this.line;
    this.close();
    const { options, checksName } = connection;
    const tls = checksName ? options.tls : { ...options.tls, checkServerIdentity: (): undefined => undefined };
    // A mail that is tried again would find its attachment's stream spent.
    const transport = createTransport({ ...options, tls, pool: true, maxConnections: 1, maxRequeues: 0 });
    return (this.line = { key, transport });
  }
}
