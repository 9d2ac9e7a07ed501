/** What NiFi assumes for a setting that a flow leaves out. */
export const DEFAULTS = {
  period: '0 sec',
  penaltyDuration: '30 sec',
  yieldDuration: '1 sec',
  retryCount: 10,
  maxBackoff: '10 mins',
  expiration: '0 sec',
  remoteTimeout: '30 sec',
  transport: 'RAW',
} as const;
