import { HeadraceError } from '@headrace/sdk';

/** The data is not what its format or its schema says. */
export class MalformedRecordError extends HeadraceError {
  constructor(message: string, options?: ErrorOptions) {
    super('malformed-record', message, options);
  }
}

export class SchemaNotFoundError extends HeadraceError {
  constructor(message: string, options?: ErrorOptions) {
    super('schema-not-found', message, options);
  }
}

const EXCERPT_LENGTH = 60;

/** Text from the data, quoted and cut short, for a message. */
export const excerpt = (text: string): string =>
  JSON.stringify(text.length > EXCERPT_LENGTH ? `${text.slice(0, EXCERPT_LENGTH)}…` : text);
