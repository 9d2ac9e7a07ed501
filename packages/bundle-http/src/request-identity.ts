import type { FlowFile } from '@headrace/sdk';

/** HandleHttpRequest's attribute, by which HandleHttpResponse finds the client. */
export const CONTEXT_IDENTIFIER = 'http.context.identifier';
/** ListenHTTP's counterpart. */
export const REQUEST_NUMBER = 'headrace.request';

/** Which request to a listener the FlowFile stems from, if any. */
export const requestOf = (flowFile: FlowFile): string | undefined =>
  flowFile.attribute(REQUEST_NUMBER) ?? flowFile.attribute(CONTEXT_IDENTIFIER);
