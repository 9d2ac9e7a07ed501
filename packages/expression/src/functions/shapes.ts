import { text } from '../operands.ts';
import { methodsOf } from './define.ts';

/** Text to text; null stays null. */
export const rewriting = methodsOf({ subject: text, result: 'string', ifNull: null });

/** Text to text; null becomes empty text. */
export const extracting = methodsOf({ subject: text, result: 'string', ifNull: '' });

/** A question about text, to which null answers no. */
export const testing = methodsOf({ subject: text, result: 'boolean', ifNull: false });
