import { charsetNamed, utf8, type Charset } from '@headrace/java-compat';
import type { Content } from './content.ts';

/** Where UTF-8 is expected, a byte order mark may say UTF-16, as it does in files that PowerShell writes. */
export const actualCharset = (content: Content, charset: Charset = utf8): Charset =>
  charset === utf8 && /^(?:fffe|feff)$/.test(content.slice(0, 2).bytes().toString('hex'))
    ? charsetNamed('UTF-16')
    : charset;
