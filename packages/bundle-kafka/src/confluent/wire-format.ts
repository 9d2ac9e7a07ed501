/** A message starts with this byte and then the schema's id, in four bytes. */
export const MAGIC_BYTE = 0;
export const HEADER_SIZE = 5;
