import { BINARY, globToRegExp, TEXT, XML, type MediaType, type XmlRoot } from './detector.ts';

interface Traits {
  readonly magic?: RegExp;
  readonly priority?: number;
  readonly parent?: string;
  readonly root?: XmlRoot;
}

/** `extensions` are separated by spaces, the usual one first. */
function known(name: string, extensions: string, { magic, priority = 50, parent, root }: Traits = {}): MediaType {
  const all = extensions.split(' ').filter(Boolean);
  return {
    name,
    extension: all.length > 0 ? `.${all[0]}` : '',
    globs: all.map((extension) => globToRegExp(`*.${extension}`)),
    magics: magic ? [{ priority, test: (head) => magic.test(head) }] : [],
    roots: root ? [root] : [],
    parent,
  };
}

const ZIP = 'application/zip';
const OLE = 'application/x-tika-msoffice';
const OOXML = 'application/x-tika-ooxml';
const OFFICE = 'application/vnd.openxmlformats-officedocument';

/** A ZIP archive with this among its first entries. */
const zipWith = (entry: string, parent: string): Traits => ({
  magic: new RegExp(`^PK\x03\x04[^]{26,4096}?${entry}`),
  priority: 60,
  parent,
});

const selfNamed = (name: string, extension: string): MediaType =>
  known(name, extension, zipWith(`mimetype${name.replace('+', '\\+')}`, ZIP));

/** The names and extensions are those that NiFi reports. */
export const KNOWN_TYPES: readonly MediaType[] = [
  known(BINARY, 'bin'),
  known('application/flowfile-v3', '', { magic: /^NiFiFF3/, priority: 70 }),
  known('application/flowfile-v1', '', { magic: /^flowfile\.attributes/, priority: 70 }),
  known('application/gzip', 'gz tgz', { magic: /^\x1f\x8b/ }),
  known('application/zlib', '', { magic: /^x[\x01\x5e\x9c\xda]/ }),
  known('application/x-bzip2', 'bz2 tbz2', { magic: /^BZh[1-9]/ }),
  known('application/x-xz', 'xz', { magic: /^\xfd7zXZ\0/ }),
  known('application/zstd', 'zst', { magic: /^\x28\xb5\x2f\xfd/ }),
  known('application/x-lz4', 'lz4', { magic: /^\x04\x22\x4d\x18/ }),
  known('application/x-compress', 'z', { magic: /^\x1f\x9d/ }),
  known('application/x-7z-compressed', '7z', { magic: /^7z\xbc\xaf\x27\x1c/ }),
  known('application/x-rar-compressed', 'rar', { magic: /^Rar!\x1a/ }),
  known('application/x-tar', 'tar', { magic: /^[^]{257}ustar(\0|  \0)/, priority: 60 }),
  known(ZIP, 'zip', { magic: /^PK(\x03\x04|\x05\x06|\x07\x08)/ }),
  known('application/java-archive', 'jar', zipWith('META-INF/MANIFEST\\.MF', ZIP)),
  known(`${OFFICE}.spreadsheetml.sheet`, 'xlsx', zipWith('xl/_rels/workbook\\.xml\\.rels', OOXML)),
  known(`${OFFICE}.wordprocessingml.document`, 'docx', zipWith('word/_rels/document\\.xml\\.rels', OOXML)),
  known(`${OFFICE}.presentationml.presentation`, 'pptx', zipWith('ppt/slides/_rels/slide', OOXML)),
  known(OOXML, '', { magic: /^PK\x03\x04[^]{26}(\[Content_Types\]\.xml|_rels\/\.rels)/, priority: 55, parent: ZIP }),
  selfNamed('application/vnd.oasis.opendocument.text', 'odt'),
  selfNamed('application/vnd.oasis.opendocument.spreadsheet', 'ods'),
  selfNamed('application/vnd.oasis.opendocument.presentation', 'odp'),
  selfNamed('application/epub+zip', 'epub'),
  known(OLE, '', { magic: /^\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1/ }),
  known('application/vnd.ms-excel', 'xls', { parent: OLE }),
  known('application/msword', 'doc', { parent: OLE }),
  known('application/vnd.ms-powerpoint', 'ppt', { parent: OLE }),
  known('application/vnd.ms-outlook', 'msg', { parent: OLE }),
  known('application/pdf', 'pdf', { magic: /^(\xef\xbb\xbf)?%PDF-/ }),
  known('application/postscript', 'ps eps', { magic: /^%!/ }),
  known('application/rtf', 'rtf', { magic: /^\{\\rtf/ }),
  known('application/x-parquet', 'parquet', { magic: /^PAR1/ }),
  known('application/x-sqlite3', '', { magic: /^SQLite format 3\0/ }),
  known('application/java-vm', 'class', { magic: /^\xca\xfe\xba\xbe/ }),
  known('application/x-elf', '', { magic: /^\x7fELF/ }),
  known('application/wasm', 'wasm', { magic: /^\0asm/ }),
  known('application/ogg', 'ogx', { magic: /^OggS/ }),

  known('image/png', 'png', { magic: /^\x89PNG\r\n\x1a\n/ }),
  known('image/jpeg', 'jpg jpeg', { magic: /^\xff\xd8\xff/ }),
  known('image/gif', 'gif', { magic: /^GIF8[79]a/ }),
  known('image/bmp', 'bmp', { magic: /^BM[^]{24}\x01\0/ }),
  known('image/tiff', 'tiff tif', { magic: /^(II\*\0|MM\0[*+])/ }),
  known('image/webp', 'webp', { magic: /^RIFF[^]{4}WEBP/ }),
  known('image/vnd.microsoft.icon', 'ico', { magic: /^\0\0\x01\0/ }),
  known('audio/vnd.wave', 'wav', { magic: /^RIFF[^]{4}WAVE/ }),
  known('audio/mpeg', 'mpga mp3', { magic: /^(ID3|\xff[\xf2\xf3\xfa\xfb])/, priority: 20 }),
  known('audio/x-flac', 'flac', { magic: /^fLaC/ }),
  known('video/x-msvideo', 'avi', { magic: /^RIFF[^]{4}AVI / }),
  known('video/mp4', 'mp4', { magic: /^[^]{4}ftypmp4[12]/, parent: 'video/quicktime' }),
  known('video/quicktime', 'qt mov', { magic: /^[^]{4}(ftyp|moov\0|mdat\0)/ }),

  known(XML, 'xml xsd xsl', { magic: /^(\xef\xbb\xbf)?<\?xml|^\xff\xfe<\0\?\0|^\xfe\xff\0<\0\?/i, parent: TEXT }),
  known('text/html', 'html htm', {
    magic: /^[^]{0,64}?<(!doctype html|html|head|body|title)|^<(h1|div|link|script|iframe|!--)/i,
    priority: 40,
    root: { name: 'html' },
  }),
  known('application/xhtml+xml', 'xhtml', { root: { name: 'html', namespace: 'http://www.w3.org/1999/xhtml' } }),
  known('image/svg+xml', 'svg', { magic: /^<svg/, root: { name: 'svg', namespace: 'http://www.w3.org/2000/svg' } }),
  known('application/rss+xml', 'rss', { root: { name: 'rss' } }),
  known('application/atom+xml', 'atom', { root: { name: 'feed', namespace: 'http://www.w3.org/2005/Atom' } }),
  known('application/json', 'json', { parent: TEXT }),
  known('application/x-sh', 'sh bash', { magic: /^#! ?\//, parent: TEXT }),
  known('message/rfc822', 'eml', {
    magic: /^(From|Return-Path|Received|Message-ID|Delivered-To|MIME-Version): [^]{0,1024}?\n(To|From|Subject|Date):/,
    parent: TEXT,
  }),
  known('text/calendar', 'ics', { magic: /^BEGIN:VCALENDAR/ }),
  known('text/x-vcard', 'vcf', { magic: /^BEGIN:VCARD/ }),
  known(TEXT, 'txt text', { magic: /^(\xef\xbb\xbf|\xff\xfe|\xfe\xff)/, priority: 20 }),
  known('text/csv', 'csv'),
  known('text/tab-separated-values', 'tsv'),
  known('text/x-web-markdown', 'md markdown'),
  known('text/x-yaml', 'yaml yml'),
  known('text/x-log', 'log'),
  known('text/x-sql', 'sql'),
  known('text/javascript', 'js'),
  known('text/css', 'css'),
  known('text/x-python', 'py'),
  known('text/x-java-source', 'java'),
  known('text/x-java-properties', 'properties'),
  known('text/x-config', 'config conf cfg'),
  known('text/x-ini', 'ini'),
];
