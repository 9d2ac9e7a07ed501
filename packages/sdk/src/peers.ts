/** A socket for both families reports an IPv4 peer in IPv6 form. */
export function plainAddress(address: string): string;
export function plainAddress(address: string | undefined): string | undefined;
export function plainAddress(address: string | undefined): string | undefined {
  return address?.replace(/^::ffff:(?=\d+\.)/, '');
}

/** Node lists a certificate's names a line each, from the widest down. Java starts with the narrowest. */
export const distinguishedName = (lines: string | undefined, separator = ','): string =>
  (lines ?? '').split('\n').reverse().join(separator);
