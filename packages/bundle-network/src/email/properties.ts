import { property, TlsContext, type Values } from '@headrace/sdk';
import { AccessTokenProvider } from '@headrace/sdk/oauth2';
import { PORT_RANGE } from '../properties.ts';

const EACH = { expressions: 'flowfile' } as const;
const [PASSWORD, OAUTH] = ['password-based-authorization-mode', 'oauth-based-authorization-mode'] as const;
const ADDRESSES = { ...EACH, description: 'Addresses, with commas between them.' } as const;

export const emailProperties = {
  host: property.text('SMTP Hostname', { ...EACH, required: true, description: 'The mail server.' }),
  port: property.integer('SMTP Port', {
    ...EACH,
    ...PORT_RANGE,
    default: '25',
    description: 'Its port. 465 starts with TLS.',
  }),
  mode: property.oneOf(
    'Authorization Mode',
    { [PASSWORD]: 'Use Password', [OAUTH]: 'Use OAuth2' },
    {
      default: PASSWORD,
      formerly: 'authorization-mode',
      description: 'How to log in.',
    },
  ),
  tokens: property.service('OAuth2 Access Token Provider', AccessTokenProvider, {
    required: true,
    formerly: 'oauth2-access-token-provider',
    when: { mode: [OAUTH] },
    description: 'Gives the token to log in with.',
  }),
  username: property.text('SMTP Username', { ...EACH, description: 'The account. Without one, there is no login.' }),
  password: property.secret('SMTP Password', { ...EACH, when: { mode: [PASSWORD] }, description: 'Its password.' }),
  logsIn: property.boolean('SMTP Auth', { ...EACH, default: 'true', description: 'Whether to log in.' }),
  startTls: property.boolean('SMTP START TLS', {
    ...EACH,
    default: 'false',
    formerly: ['SMTP TLS', 'SMTP STARTTLS'],
    description: 'Sends nothing unless the server switches to TLS, with a trusted certificate.',
  }),
  tls: property.service('SSL Context Service', TlsContext, {
    description: "The authorities to trust in place of the system's, and a certificate to show. Not in NiFi.",
  }),
  socketFactory: property.text('SMTP Socket Factory', {
    ...EACH,
    default: 'javax.net.ssl.SSLSocketFactory',
    description: 'With this one and `mail.smtp.socketFactory.fallback` set to `false`, the connection starts with TLS.',
  }),
  mailer: property.text('SMTP X-Mailer Header', { ...EACH, default: 'NiFi', description: 'The value of that header.' }),
  headerNames: property.regex('Attributes to Send as Headers Regular Expression', {
    formerly: ['attribute-name-regex', 'Attributes to Send as Headers (Regex)'],
    description:
      'Attributes with matching names become headers, except those for addresses, the subject and the MIME structure.',
  }),
  contentType: property.text('Content Type', {
    ...EACH,
    default: 'text/plain',
    description: 'Of the message, such as `text/html`.',
  }),
  from: property.text('From', { ...EACH, required: true, description: "The sender's address." }),
  to: property.text('To', ADDRESSES),
  cc: property.text('CC', ADDRESSES),
  bcc: property.text('BCC', ADDRESSES),
  replyTo: property.text('Reply-To', ADDRESSES),
  subject: property.text('Subject', {
    ...EACH,
    default: 'Message from NiFi',
    description: 'Line breaks in it become spaces.',
  }),
  message: property.text('Message', { ...EACH, description: 'The text.' }),
  sendsContent: property.boolean('FlowFile Content as Message', {
    ...EACH,
    default: 'false',
    formerly: ['email-ff-content-as-message', 'Flow file content as message'],
    description: 'Takes the content as the text.',
  }),
  charset: property.charset('Input Character Set', {
    default: 'UTF-8',
    formerly: 'input-character-set',
    description: 'Of that content. The mail itself is in UTF-8.',
  }),
  attaches: property.boolean('Attach File', {
    default: 'false',
    description: 'Attaches the content, named by `filename`.',
  }),
  listsAttributes: property.boolean('Include All Attributes In Message', {
    default: 'false',
    description: 'Adds every attribute to the end of the text.',
  }),
};

export const mailProperty = property.text('A property that starts with mail.smtp.', {
  ...EACH,
  description: 'One of the JavaMail settings that the manual lists.',
});

export type EmailValues = Values<typeof emailProperties, typeof mailProperty>;
