/** Node lists a certificate's names a line each, from the widest down. Java starts with the narrowest. */
export const distinguishedName = (lines: string | undefined, separator = ','): string =>
  (lines ?? '').split('\n').reverse().join(separator);
