const CONSTRUCTED = 0x20;
const INDEFINITE = 0x80;

/** One value of ASN.1's BER encoding, of which DER is a part. */
export class Asn1 {
  /** With its tag and length. */
  readonly encoded: Buffer;
  private readonly body: Buffer;

  /** Reads the value that `bytes` starts with. */
  constructor(bytes: Buffer) {
    const first = bytes.readUInt8(1);
    const lengthSize = first > INDEFINITE ? first - INDEFINITE : 0;
    const start = 2 + lengthSize;
    let end = start;
    if (first === INDEFINITE) while (bytes.readUInt16BE(end) !== 0) end += new Asn1(bytes.subarray(end)).encoded.length;
    else end += lengthSize > 0 ? bytes.readUIntBE(2, lengthSize) : first;
    if (end > bytes.length) throw new RangeError('a value is cut short');
    this.body = bytes.subarray(start, end);
    this.encoded = bytes.subarray(0, first === INDEFINITE ? end + 2 : end);
  }

  get children(): Asn1[] {
    const children: Asn1[] = [];
    for (let at = 0; at < this.body.length; at += children.at(-1)!.encoded.length)
      children.push(new Asn1(this.body.subarray(at)));
    return children;
  }

  /** A child, a child of that, and so on. */
  at(...path: number[]): Asn1 {
    return path.reduce<Asn1>((parent, index) => {
      const child = parent.children[index];
      if (!child) throw new RangeError('a value is missing');
      return child;
    }, this);
  }

  get octets(): Buffer {
    return this.encoded[0]! & CONSTRUCTED ? Buffer.concat(this.children.map((part) => part.octets)) : this.body;
  }

  get integer(): number {
    return this.body.readUIntBE(0, this.body.length);
  }

  /** An object identifier, in dotted form. */
  get oid(): string {
    const arcs = [Math.floor(this.body.readUInt8(0) / 40), this.body.readUInt8(0) % 40];
    let arc = 0;
    for (const byte of this.body.subarray(1)) {
      arc = arc * 128 + (byte & 0x7f);
      if (byte >= 0x80) continue;
      arcs.push(arc);
      arc = 0;
    }
    return arcs.join('.');
  }
}
