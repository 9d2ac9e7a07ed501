import { formatDataSize, type Content } from '@headrace/sdk';
import type { Packet, QoS } from 'mqtt-packet';
import type { Sender } from '../common/publish-step.ts';
import { MqttConnection } from './connection.ts';
import type { MqttValues } from './mqtt-properties.ts';
import { isFailure, reasonText } from './reasons.ts';

/** An MQTT 3 broker does not say how many it takes at once. This is Mosquitto's limit. */
const USUAL_IN_FLIGHT = 20;
const LARGEST_PACKET = 2 ** 28 - 1;

export interface MqttLabel {
  readonly topic: string;
  readonly qos: QoS;
  readonly retain: boolean;
}

interface Outgoing {
  readonly bytes: Buffer;
  /** Undefined at QoS 0. */
  readonly messageId: number | undefined;
  settle(error?: Error): void;
}

export class MqttSender implements Sender<MqttLabel> {
  private connection!: MqttConnection;
  private mostInFlight = USUAL_IN_FLIGHT;
  private readonly queued: Outgoing[] = [];
  private readonly inFlight = new Map<number, Outgoing>();
  /** Sent at QoS 0, which has no acknowledgement. The answer to a later ping stands in for one. */
  private readonly unanswered = new Set<Outgoing>();
  private isPingDue = false;
  private lastId = 0;

  /** The session is always clean: an old one could take a new message for the repeat of one with the same number. */
  static async open(values: MqttValues, clientId: string): Promise<MqttSender> {
    const sender = new MqttSender();
    sender.connection = await MqttConnection.open(
      values,
      { clientId, resumes: false },
      { packet: (packet) => sender.receive(packet), lost: (loss) => sender.failAll(loss) },
    );
    if (values.version === '5') sender.mostInFlight = sender.connection.limits.receiveMaximum ?? Infinity;
    return sender;
  }

  get isOpen(): boolean {
    return !this.connection.loss;
  }

  send(label: MqttLabel, body: Content): Promise<void> {
    return new Promise((resolve, reject) => {
      const { loss, limits } = this.connection;
      const { maximumQoS = 2, retainAvailable = true, maximumPacketSize = LARGEST_PACKET } = limits;
      if (loss) throw loss;
      // The broker would answer each of these by hanging up on all messages.
      if (label.qos > maximumQoS) throw new Error(`The broker takes no quality of service above ${maximumQoS}.`);
      if (label.retain && !retainAvailable) throw new Error('The broker retains no messages.');
      const messageId = label.qos > 0 ? (this.lastId = (this.lastId % 65_535) + 1) : undefined;
      const bytes =
        body.size < maximumPacketSize &&
        this.connection.encode({ cmd: 'publish', ...label, dup: false, messageId, payload: body.bytes() });
      if (!bytes || bytes.length > maximumPacketSize)
        throw new Error(`The broker takes no message above ${formatDataSize(maximumPacketSize)}.`);
      this.queued.push({ bytes, messageId, settle: (error) => (error ? reject(error) : resolve()) });
      this.advance();
    });
  }

  close(): Promise<void> {
    return this.connection.close();
  }

  private advance(): void {
    while (this.queued.length > 0 && this.inFlight.size < this.mostInFlight) {
      const message = this.queued.shift()!;
      this.connection.write(message.bytes);
      if (message.messageId !== undefined) this.inFlight.set(message.messageId, message);
      else this.awaitPing(message);
    }
  }

  private awaitPing(message: Outgoing): void {
    this.unanswered.add(message);
    if (this.isPingDue) return;
    this.isPingDue = true;
    process.nextTick(() => {
      const covered = [...this.unanswered];
      this.isPingDue = false;
      this.connection.ping(() => covered.forEach((each) => this.unanswered.delete(each) && each.settle()));
    });
  }

  private receive(packet: Packet): void {
    if (packet.cmd !== 'puback' && packet.cmd !== 'pubrec' && packet.cmd !== 'pubcomp') return;
    const { cmd, messageId, reasonCode } = packet;
    const error = isFailure(reasonCode)
      ? new Error(`The broker refuses the message. ${reasonText(reasonCode)}`)
      : undefined;
    if (cmd === 'pubrec' && !error) return this.connection.write({ cmd: 'pubrel', messageId });
    this.inFlight.get(messageId!)?.settle(error);
    this.inFlight.delete(messageId!);
    this.advance();
  }

  private failAll(loss: Error): void {
    for (const message of [...this.unanswered, ...this.inFlight.values(), ...this.queued]) message.settle(loss);
  }
}
