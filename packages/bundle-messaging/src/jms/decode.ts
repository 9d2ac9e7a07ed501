import { dataOf, entriesOf, ExactReader, isList, isMap, itemsOf, jsonOf, textOf, type Typed } from './amqp-values.ts';

export interface JmsMessage {
  readonly type: 'TextMessage' | 'BytesMessage' | 'ObjectMessage' | 'MapMessage' | 'StreamMessage' | 'Message';
  /** Text only for a text message. */
  readonly body: Buffer | string;
  /** JMS headers and properties, by the names of their attributes. */
  readonly headers: ReadonlyMap<string, string>;
}

const SECTIONS = {
  header: 0x70,
  properties: 0x73,
  'application-properties': 0x74,
  data: 0x75,
  'amqp-sequence': 0x76,
  'amqp-value': 0x77,
};

type Sections = (name: keyof typeof SECTIONS) => Typed[];

const withoutPrefix = (address: string | undefined): string | undefined => address?.replace(/^(queue|topic):\/\//, '');

const fieldsOf = (section: Typed | undefined): (string | undefined)[] =>
  itemsOf(section).map((field) => (field.value === null ? undefined : textOf(field)));

function bodyOf(sections: Sections, contentType = ''): Pick<JmsMessage, 'type' | 'body'> {
  const [value] = sections('amqp-value');
  const lists = value && isList(value) ? [value] : sections('amqp-sequence');
  if (lists.length > 0) return { type: 'StreamMessage', body: Buffer.concat(lists.flatMap(itemsOf).map(dataOf)) };
  if (value && isMap(value)) return { type: 'MapMessage', body: Buffer.from(jsonOf(value)) };
  const data = value?.type.name.startsWith('Vbin') ? [value] : sections('data');
  if (data.length === 0) {
    if (!value) return { type: 'Message', body: Buffer.alloc(0) };
    return { type: 'TextMessage', body: value.value === null ? '' : textOf(value) };
  }
  const parts = data.map((section) => section.value as Buffer);
  const type = contentType === 'application/x-java-serialized-object' ? 'ObjectMessage' : 'BytesMessage';
  return { type, body: parts.length === 1 ? parts[0]! : Buffer.concat(parts) };
}

function decode(encoded: Buffer): JmsMessage {
  const all: Typed[] = [];
  for (const reader = new ExactReader(encoded); reader.remaining() > 0;) all.push(reader.read());
  const sections: Sections = (name) =>
    all.filter(({ descriptor }) => {
      const code = descriptor!.value;
      return typeof code === 'string' ? code.startsWith(`amqp:${name}:`) : Number(code) === SECTIONS[name];
    });
  const [durable, priority = '4', , , deliveries = '0'] = fieldsOf(sections('header')[0]);
  const [id, user, to, subject, replyTo, correlation, contentType, , expiry = '0', created = '0', group, sequence] =
    fieldsOf(sections('properties')[0]);
  const named = {
    jms_deliveryMode: durable === 'true' ? '2' : '1',
    jms_expiration: expiry,
    jms_priority: priority,
    jms_redelivered: String(deliveries !== '0'),
    jms_timestamp: created,
    jms_correlationId: correlation,
    jms_messageId: id,
    jms_type: subject,
    jms_replyTo: withoutPrefix(replyTo),
    jms_destination: withoutPrefix(to),
    JMSXUserID: user ? Buffer.from(user, 'hex').toString() : undefined,
    JMSXGroupID: group,
    JMSXGroupSeq: group && sequence,
  };
  const headers = new Map(Object.entries(named).filter((entry): entry is [string, string] => entry[1] !== undefined));
  for (const [name, value] of entriesOf(sections('application-properties')[0])) headers.set(name, textOf(value));
  return { ...bodyOf(sections, contentType), headers };
}

/** Reads an AMQP 1.0 message as the JMS message that it stands for. A failure is returned, to be dealt with in turn. */
export function decodeMessage(encoded: Buffer): JmsMessage | Error {
  try {
    return decode(encoded);
  } catch (cause) {
    return new Error('The message cannot be converted', { cause });
  }
}
