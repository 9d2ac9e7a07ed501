export interface Magic {
  /** Of the types whose magic fits, the highest priority wins. */
  readonly priority: number;
  /** `head` is the start of the content, a character for each byte. */
  test(head: string): boolean;
}

export interface XmlRoot {
  readonly name?: string | undefined;
  readonly namespace?: string | undefined;
}

export interface MediaType {
  readonly name: string;
  /** With its dot, or empty. */
  readonly extension: string;
  /** For filenames. */
  readonly globs: readonly RegExp[];
  readonly magics: readonly Magic[];
  readonly roots: readonly XmlRoot[];
  readonly parent: string | undefined;
}

export const BINARY = 'application/octet-stream';
export const TEXT = 'text/plain';
export const XML = 'application/xml';

export const globToRegExp = (glob: string): RegExp =>
  new RegExp(`^${glob.replace(/\W/g, (sign) => ({ '*': '.*', '?': '.' })[sign] ?? `\\${sign}`)}$`, 'is');

/** Text has next to no control bytes, and is either nearly all ASCII or looks like UTF-8. */
function looksLikeText(head: string): boolean {
  const count = (bytes: RegExp): number => head.length - head.replace(bytes, '').length;
  const control = count(/[\0-\x08\x0b\x0e-\x1a\x1c-\x1f]+/g);
  const high = count(/[\x80-\xff]+/g);
  if (head === '' || control * 100 >= head.length * 2) return false;
  const encoded = count(/[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|[\xf0-\xf4][\x80-\xbf]{3}/g);
  // The head may end inside a character.
  return (control + high) * 10 < head.length || high - encoded <= 3;
}

function xmlRoot(head: string): XmlRoot | undefined {
  const markup = head.slice(0, 8192).replace(/<!--[^]*?(-->|$)/g, '');
  const [, prefix, name, attributes = ''] = /<(?:([\w-]+):)?([\w.-]+)([^<>]*)>/.exec(markup) ?? [];
  const declaration = new RegExp(`\\sxmlns${prefix ? `:${prefix}` : ''}\\s*=\\s*["']([^"']*)`);
  return name === undefined ? undefined : { name, namespace: declaration.exec(attributes)?.[1] };
}

export class Detector {
  private readonly types: readonly MediaType[];
  private readonly magics: readonly (Magic & { readonly type: string })[];

  /** Of two types that fit equally well, the earlier wins. */
  constructor(types: readonly MediaType[]) {
    this.types = types;
    this.magics = types
      .flatMap(({ name, magics }) => magics.map((magic) => ({ ...magic, type: name })))
      .sort((a, b) => b.priority - a.priority);
  }

  /** The filename counts only where it narrows down what the content shows. */
  detect(head: string, filename: string | undefined): string {
    const byContent = this.byContent(head);
    const byName = filename && this.types.find(({ globs }) => globs.some((glob) => glob.test(filename)))?.name;
    return byName && this.isKindOf(byName, byContent) ? byName : byContent;
  }

  extensionOf(type: string): string {
    return this.types.find(({ name, extension }) => name === type && extension !== '')?.extension ?? '';
  }

  private byContent(head: string): string {
    const type = this.magics.find((magic) => magic.test(head))?.type;
    if (type === undefined) return looksLikeText(head) ? TEXT : BINARY;
    const root = type === XML || type === 'text/html' ? xmlRoot(head) : undefined;
    const fits = ({ name, namespace }: XmlRoot): boolean => name === root?.name && namespace === root?.namespace;
    return (root && this.types.find(({ roots }) => roots.some(fits))?.name) ?? type;
  }

  private isKindOf(type: string, ancestor: string): boolean {
    const lineage = new Set([type]);
    for (const name of lineage) {
      const declared = this.types.find((other) => other.name === name && other.parent !== undefined)?.parent;
      const implied = name.endsWith('+xml') ? XML : name.startsWith('text/') && name !== TEXT ? TEXT : BINARY;
      lineage.add(declared ?? (name.endsWith('+zip') ? 'application/zip' : implied));
    }
    return lineage.has(ancestor);
  }
}
