import { randomUUID } from 'node:crypto';
import { parseDouble, type Charset } from '@headrace/java-compat';
import type { Content } from '@headrace/sdk';
import rhea from 'rhea';
import type { Destination } from './destination.ts';

export interface JmsLabel {
  readonly destination: Destination;
  /** Set for a text message. */
  readonly charset?: Charset | undefined;
  /** The attributes to send. Without them, the body is a whole message that is encoded already. */
  readonly attributes?: ReadonlyMap<string, string>;
}

const { types } = rhea;
const LONGEST_TTL = 2 ** 32 - 1;
/** The codes of the AMQP JMS mapping. */
const [BYTES_MESSAGE, TEXT_MESSAGE] = [3, 5];

const HEADERS =
  /^(jms_(deliveryMode|expiration|priority|redelivered|timestamp|correlationId|type|replyTo|destination)|JMSXGroup(ID|Seq))$/;

function whole(text: string, bits: number): bigint | undefined {
  const value = /^[+-]?\d+$/.test(text) ? BigInt(text) : undefined;
  return value !== undefined && BigInt.asIntN(bits, value) === value ? value : undefined;
}

function long(value: bigint): unknown {
  const bytes = Buffer.alloc(8);
  bytes.writeBigInt64BE(value);
  return types.wrap_long(bytes as unknown as number);
}

/** A value that does not suit its type stays text. */
function typed(text: string, type: string | undefined): unknown {
  const as = <T>(value: T | undefined, wrap: (value: T) => unknown): unknown =>
    value === undefined ? text : wrap(value);
  switch (type?.toLowerCase()) {
    case 'boolean':
      return text.toLowerCase() === 'true';
    case 'byte':
      return as(whole(text, 8), (value) => types.wrap_byte(Number(value)));
    case 'short':
      return as(whole(text, 16), (value) => types.wrap_short(Number(value)));
    case 'integer':
      return as(whole(text, 32), (value) => types.wrap_int(Number(value)));
    case 'long':
      return as(whole(text, 64), long);
    case 'float':
      return as(parseDouble(text), (value) => types.wrap_float(value));
    case 'double':
      return as(parseDouble(text), (value) => types.wrap_double(value));
    default:
      return text;
  }
}

export function encodeMessage(
  { destination, charset, attributes }: JmsLabel,
  body: Content,
  addressOf: (destination: Destination) => string,
): Buffer {
  if (!attributes) return body.bytes();
  const numberOf = (name: string): number => Number(attributes.get(name) || NaN);
  const now = Date.now();
  const [expiry, priority, sequence] = [numberOf('jms_expiration'), numberOf('jms_priority'), numberOf('JMSXGroupSeq')];
  const replyName = attributes.get('jms_replyTo');
  const replyTo = replyName ? { name: replyName, isTopic: /topic/i.test(replyName) } : undefined;
  const properties = [...attributes]
    .filter(([name]) => !HEADERS.test(name))
    .map(([name, text]) => [name, typed(text, attributes.get(`${name}.type`))]);
  return rhea.message.encode({
    durable: attributes.get('jms_deliveryMode') !== '1',
    priority: priority >= 0 && priority <= 9 ? Math.trunc(priority) : undefined,
    ttl: expiry > now && expiry - now <= LONGEST_TTL ? expiry - now : undefined,
    absolute_expiry_time: expiry > now ? new Date(expiry) : undefined,
    creation_time: new Date(now),
    message_id: `ID:${randomUUID()}`,
    to: addressOf(destination),
    reply_to: replyTo && addressOf(replyTo),
    subject: attributes.get('jms_type'),
    correlation_id: attributes.get('jms_correlationId'),
    group_id: attributes.get('JMSXGroupID'),
    group_sequence: Number.isInteger(sequence) ? sequence >>> 0 : undefined,
    message_annotations: {
      'x-opt-jms-msg-type': types.wrap_byte(charset ? TEXT_MESSAGE : BYTES_MESSAGE),
      'x-opt-jms-dest': types.wrap_byte(Number(destination.isTopic)),
      ...(replyTo && { 'x-opt-jms-reply-to': types.wrap_byte(Number(replyTo.isTopic)) }),
    },
    application_properties: Object.fromEntries(properties) as Record<string, unknown>,
    body: charset ? body.text(charset) : (rhea.message.data_section(body.bytes()) as unknown),
  });
}
