import { UnsupportedError } from '../errors.ts';
import { defineCharset, type Charset, type Conversion } from './charset.ts';
import { ebcdicConversion, ebcdicPages } from './ebcdic.ts';
import { iconvConversion, prefixConversion, tabulated } from './legacy.ts';
import { utf8, wideConversion } from './unicode.ts';

/** A name in lower case and without punctuation, and the canonical name for it. */
const spellings: readonly (readonly [RegExp, string])[] = [
  [/^(?:unicode11)?utf8$/, 'UTF-8'],
  [/^(?:usascii|ascii7?|us|646|iso646us|ansix341968|csascii|cp367|ibm367)$/, 'US-ASCII'],
  [/^(?:latin1|l1|csisolatin1|(?:cp|ibm)?819|iso885911987)$/, 'ISO-8859-1'],
  [/^(?:latin2|l2)$/, 'ISO-8859-2'],
  [/^(?:latin5|l5)$/, 'ISO-8859-9'],
  [/^(?:latin[09]|l9)$/, 'ISO-8859-15'],
  [/^(?:xiso|iso)?8859(\d\d?)$/, 'ISO-8859-$1'],
  [/^(?:utf16|unicode|unicodebig)$/, 'UTF-16'],
  [/^(?:x?utf16be|unicodebigunmarked|iso10646ucs2)$/, 'UTF-16BE'],
  [/^(?:x?utf16le|unicodelittleunmarked)$/, 'UTF-16LE'],
  [/^(?:xutf16lebom|unicodelittle)$/, 'x-UTF-16LE-BOM'],
  [/^utf32$/, 'UTF-32'],
  [/^x?utf32be$/, 'UTF-32BE'],
  [/^x?utf32le$/, 'UTF-32LE'],
  [/^x?(?:windows|cp|ms)(125\d|874|949|950)$/, 'windows-$1'],
  [/^(?:windows31j|windows932|ms932)$/, 'windows-31j'],
  [/^(?:shiftjis|x?sjis|mskanji)$/, 'Shift_JIS'],
  [/^(?:gbk|cp936|windows936|ms936)$/, 'GBK'],
  [/^(?:gb2312|x?euccn)$/, 'GB2312'],
  [/^gb18030$/, 'GB18030'],
  [/^x?eucjp$/, 'EUC-JP'],
  [/^(?:euckr|ksc5601(?:1987)?)$/, 'EUC-KR'],
  [/^big5$/, 'Big5'],
  [/^big5hkscs$/, 'Big5-HKSCS'],
  [/^koi8r?$/, 'KOI8-R'],
  [/^koi8u$/, 'KOI8-U'],
  [/^tis620$/, 'TIS-620'],
  [/^x?macroman$/, 'x-MacRoman'],
  [/^x?(?:ibm|cp)0*(\d\d)$/, 'IBM0$1'],
  [/^x?(?:ibm|cp)?0*(\d{3,4})$/, 'IBM$1'],
];

function conversionFor(name: string): Conversion | undefined {
  if (name === 'US-ASCII') return prefixConversion(/[^\0-\x7f]/g);
  if (name === 'ISO-8859-1') return prefixConversion(/[^\0-\xff]/g);
  if (name in ebcdicPages) return ebcdicConversion(ebcdicPages[name]!);
  // iconv-lite has other tables than Java for these.
  if (name === 'IBM1046' || name === 'IBM856') return undefined;
  if (!name.includes('UTF')) {
    const conversion = iconvConversion(name.replace(/^x-/, ''));
    return conversion && tabulated(conversion);
  }
  const writesMark = name === 'UTF-16' || name.endsWith('BOM');
  const width = name.includes('16') ? 2 : 4;
  return wideConversion({ width, littleEndian: name.includes('LE'), writesMark, readsMark: writesMark || width === 4 });
}

const charsets = new Map([['UTF-8', utf8]]);

/** `Charset.forName`. */
export function charsetNamed(name: string): Charset {
  let charset = charsets.get(name);
  if (charset) return charset;
  const plain = name.toLowerCase().replace(/[-_.:]/g, '');
  const spelling = spellings.find(([form]) => form.test(plain));
  const canonical = spelling && plain.replace(...spelling);
  if (canonical !== undefined && canonical !== name) charset = charsetNamed(canonical);
  else {
    const conversion = canonical === undefined ? undefined : conversionFor(canonical);
    const Refusal = canonical !== undefined || /^(?:x|iso2022|jis)/.test(plain) ? UnsupportedError : RangeError;
    if (!conversion)
      throw new Refusal(`"${name}" is not a supported character set. Use one such as UTF-8 or windows-1252.`);
    charset = defineCharset(name, conversion);
  }
  charsets.set(name, charset);
  return charset;
}
