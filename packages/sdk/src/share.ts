import { hash } from 'node:crypto';
import type { Share } from './context.ts';

/** Divides things by name between the copies of a source, without their having to talk. */
export const isInShare = ({ index, count }: Share, name: string): boolean =>
  count === 1 || hash('sha1', name, 'buffer').readUInt32BE() % count === index;
