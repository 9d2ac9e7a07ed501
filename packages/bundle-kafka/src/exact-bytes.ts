// Keys and headers are bytes, and attributes are text. Bytes that are not text travel beside the attribute, in hex.
import { utf8, type Charset } from '@headrace/java-compat';
import type { FlowFile } from '@headrace/sdk';

export const HEX_PREFIX = 'headrace.hex.';
export const UNDECODABLE = '\ufffd';

export const KEY_ENCODINGS = {
  'utf-8': 'UTF-8 Encoded',
  hex: 'Hex Encoded',
  'do-not-add': 'Do Not Add Key as Attribute',
} as const;

export function looseText(bytes: Buffer, charset: Charset): string {
  if (charset === utf8) return bytes.toString();
  const decoder = charset.looseDecoder();
  return decoder.write(bytes) + decoder.end();
}

export function bytesAsAttributes(name: string, bytes: Buffer, charset: Charset): [string, string][] {
  const text = looseText(bytes, charset);
  return text.includes(UNDECODABLE)
    ? [
        [name, text],
        [HEX_PREFIX + name, bytes.toString('hex')],
      ]
    : [[name, text]];
}

/** The bytes that `text` was made from, if it is still the attribute as it came. Otherwise its encoding. */
export function attributeAsBytes(flowFile: FlowFile, name: string, text: string, charset: Charset): Buffer {
  const hex = text.includes(UNDECODABLE) ? flowFile.attribute(HEX_PREFIX + name) : undefined;
  if (hex !== undefined && looseText(Buffer.from(hex, 'hex'), charset) === text) return Buffer.from(hex, 'hex');
  return charset.encode(text);
}
