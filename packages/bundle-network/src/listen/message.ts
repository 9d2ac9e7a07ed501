export interface Sender {
  readonly address: string;
  readonly port?: number;
  /** From its certificate. */
  readonly subject?: string;
  readonly issuer?: string;
}

export interface Message {
  readonly bytes: Buffer;
  readonly sender: Sender;
  /** Why these bytes are not a whole message. */
  readonly fault?: string | undefined;
}
