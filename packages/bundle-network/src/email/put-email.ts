import { defineProcessor, didYouMean } from '@headrace/sdk';
import { MAIL_PROPERTIES } from './connection.ts';
import { emailProperties, mailProperty } from './properties.ts';

export default defineProcessor({
  type: 'org.apache.nifi.processors.standard.PutEmail',
  summary: 'Sends a mail for each FlowFile, over SMTP.',
  details: '`success` means that the server has taken the mail for every recipient. A rollback does not take it back.',
  differences: [
    'With SMTP START TLS, a server that offers no TLS gets nothing. NiFi goes on in the clear. Without it, a login still uses TLS if the server offers it.',
    'The connection starts with TLS on port 465, or with `mail.smtp.ssl.enable`. NiFi tries that first on every port.',
    'An attribute cannot become an address, subject or MIME header. NiFi lets one add recipients.',
    'If the server refuses some recipients, the FlowFile fails, but the others get the mail. NiFi sends it to none.',
    'Listed attributes are escaped in an HTML mail, and `entryDate` is in ISO 8601.',
  ],
  effect: 'writes',
  properties: emailProperties,
  dynamic: mailProperty,
  relationships: ['success', 'failure'],
  validate({ to, cc, bcc, dynamic }, validation) {
    if (!to && !cc && !bcc) validation.error('Set at least one of To, CC and BCC.');
    for (const name of dynamic.keys()) {
      if (MAIL_PROPERTIES.includes(name)) continue;
      const hint = didYouMean(name, MAIL_PROPERTIES) || ` These work: ${MAIL_PROPERTIES.join(', ')}.`;
      validation.error(
        `"${name}" is not supported.${hint}`,
        name.startsWith('mail.') ? 'unsupported-value' : 'invalid-value',
      );
    }
  },
  async create(values, { log }) {
    const mailer = new (await import('./mailer.ts')).Mailer(values, log);
    return {
      transform: (flowFile, to) =>
        mailer.send(flowFile).then(
          () => to.success(flowFile),
          (error: unknown) => to.failure(flowFile, error),
        ),
      reset: () => mailer.close(),
      close: () => mailer.close(),
    };
  },
});
