/** Going on would corrupt a value. Has the code of the SDK's DataLossError, which this package lies below. */
export class LossyTextError extends Error {
  readonly code = 'data-loss';
}

/** Java accepts this, and we cannot reproduce it exactly. */
export class UnsupportedError extends Error {
  readonly code = 'unsupported-value';
}
