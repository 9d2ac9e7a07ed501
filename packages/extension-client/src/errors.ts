import { HeadraceError } from '@headrace/sdk';

/** A bundle or jar cannot be had, or cannot be used. */
export class ExtensionError extends HeadraceError {
  constructor(message: string, options?: ErrorOptions) {
    super('missing-dependency', message, options);
  }
}
