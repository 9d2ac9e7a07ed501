import { defineProcessor, property } from '@headrace/sdk';
import { signalCacheProperty, signalIdProperty } from './signal.ts';
import { WaitStep } from './wait-step.ts';

export default defineProcessor({
  type: 'org.apache.nifi.processors.standard.Wait',
  summary: 'Holds FlowFiles until Notify has counted a signal up to a target, or until they expire.',
  details:
    'Where `wait` leads straight back to this processor, or with Keep in the upstream connection, the FlowFiles are held and the transaction takes in more input. Otherwise they go to `wait`.',
  differences: [
    'Counts are used up when the transaction commits, so a rollback leaves the signal for the replay.',
    'A FlowFile goes to `failure` if its key holds something other than a signal, or its target is 0. NiFi tries again for ever.',
  ],
  serial: true,
  properties: {
    id: signalIdProperty,
    target: property.integer('Target Signal Count', {
      description: 'The count that releases a FlowFile.',
      formerly: 'target-signal-count',
      default: '1',
      min: 0,
      expressions: 'flowfile',
    }),
    counter: property.text('Signal Counter Name', {
      description: 'The counter to look at. Without it, the sum of all.',
      formerly: 'signal-counter-name',
      expressions: 'flowfile',
    }),
    groupSize: property.integer('Wait Buffer Count', {
      description: 'This many FlowFiles of a signal are decided together, by the settings of the first.',
      formerly: 'wait-buffer-count',
      default: '1',
      min: 1,
    }),
    releases: property.integer('Releasable FlowFile Count', {
      description: 'How many FlowFiles pass each time that the target is reached. With 0, all do, and the count stays.',
      formerly: 'releasable-flowfile-count',
      default: '1',
      min: 0,
      expressions: 'flowfile',
    }),
    expiration: property.duration('Expiration Duration', {
      description: 'How long a FlowFile waits before it goes to `expired`.',
      formerly: 'expiration-duration',
      default: '10 min',
    }),
    cache: signalCacheProperty,
    copyMode: property.oneOf(
      'Attribute Copy Mode',
      { replace: 'Replace if present', keeporiginal: 'Keep original' },
      {
        description: 'For an attribute that both the signal and the FlowFile have.',
        formerly: 'attribute-copy-mode',
        default: 'keeporiginal',
      },
    ),
    mode: property.oneOf(
      'Wait Mode',
      { wait: 'Transfer to wait relationship', keep: 'Keep in the upstream connection' },
      { description: 'Where FlowFiles wait.', formerly: 'wait-mode', default: 'wait' },
    ),
    penalty: property.tuning('Wait Penalty Duration', { formerly: 'wait-penalty-duration' }),
  },
  relationships: ['success', 'wait', 'expired', 'failure'],
  writes: {
    'wait.start.timestamp': 'On a FlowFile that goes to `wait`, when it first came, in epoch milliseconds.',
    'wait.counter.<name>': "Each of the signal's counters, and their sum as `total`.",
  },
  create: (settings, context) => new WaitStep(settings, context),
});
