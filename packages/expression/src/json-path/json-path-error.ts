/** A path that is not valid, or that cannot be applied to a document. Finding nothing is not an error. */
export class JsonPathError extends Error {
  override readonly name = 'JsonPathError';
}
