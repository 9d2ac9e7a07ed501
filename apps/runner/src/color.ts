import type { WriteStream } from 'node:tty';

/** It follows `NO_COLOR` and `FORCE_COLOR`. */
export const hasColor = (stream: WriteStream): boolean =>
  stream.isTTY ? stream.hasColors() : !['', '0', 'false'].includes(process.env.FORCE_COLOR ?? '');
