import { ambient } from '@headrace/expression';
import { defineProcessor, FlowFile, property, type AttributeChanges, type PerFlowFile } from '@headrace/sdk';

const NOW = "${now():format('yyyy/MM/dd HH:mm:ss')}";
const MINUTES = '${inactivityDurationMillis:toNumber():divide(60000)} minutes';

export default defineProcessor({
  type: 'org.apache.nifi.processors.standard.MonitorActivity',
  summary: 'Passes FlowFiles on, and sends a message when none has come for a while and when they come again.',
  details:
    'It notices silence only under `--continuous`. One process is the whole cluster, so the scope has no effect.',
  source: { watches: true },
  properties: {
    threshold: property.duration('Threshold Duration', {
      description: 'How long a silence must last to be reported.',
      default: '5 min',
      expressions: 'environment',
    }),
    repeats: property.boolean('Continually Send Messages', {
      description: 'Reports again after each further threshold.',
      default: 'false',
    }),
    inactiveMessage: property.text('Inactivity Message', {
      description: 'The content of a FlowFile that goes to `inactive`.',
      default: `Lacking activity as of time: ${NOW}; flow has been inactive for ${MINUTES}`,
      expressions: 'flowfile',
    }),
    restoredMessage: property.text('Activity Restored Message', {
      description: 'The content of a FlowFile that goes to `activity.restored`.',
      default: `Activity restored at time: ${NOW} after being inactive for ${MINUTES}`,
      expressions: 'flowfile',
    }),
    waitsForActivity: property.boolean('Wait for Activity', {
      description: 'Reports nothing until a first FlowFile has come.',
      default: 'false',
    }),
    resets: property.boolean('Reset State on Restart', {
      description: 'Forgets a silence that was reported before the flow last started.',
      default: 'true',
    }),
    copiesAttributes: property.boolean('Copy Attributes', {
      description: 'Gives the restored message the attributes of the FlowFile that ended the silence.',
      default: 'false',
    }),
    scope: property.tuning('Monitoring Scope'),
    reportingNode: property.tuning('Reporting Node'),
  },
  relationships: ['success', 'inactive', 'activity.restored'],
  writes: {
    inactivityStartMillis: 'On a message: when the silence began, in epoch milliseconds.',
    inactivityDurationMillis: 'On a message: how long it has lasted.',
  },

  async create(settings, context) {
    const { threshold, repeats, inactiveMessage, restoredMessage, waitsForActivity, resets, copiesAttributes } =
      settings;
    // A reported silence is kept in the state, so that a message which is rolled back is sent again.
    const state = await context.state();
    const startedAt = ambient.now();
    let lastActivity = waitsForActivity ? undefined : startedAt;

    function reportedSilence(): { since: number; reportedAt: number } | undefined {
      const reportedAt = Number(state.get('reportedAt'));
      return reportedAt >= (resets ? startedAt : 0) ? { since: Number(state.get('since')), reportedAt } : undefined;
    }

    return {
      poll(to) {
        const silence = reportedSilence();
        const since = silence?.since ?? lastActivity;
        if (since === undefined || (silence && !repeats)) return;
        const now = ambient.now();
        if (now < (silence?.reportedAt ?? since) + threshold) return;
        state.set('since', String(since));
        state.set('reportedAt', String(now));
        to.inactive(message(inactiveMessage, since, {}));
      },
      batch(flowFiles, to) {
        lastActivity = ambient.now();
        for (const flowFile of flowFiles) to.success(flowFile);
        const silence = reportedSilence();
        if (!silence) return;
        state.clear();
        const copied = copiesAttributes ? flowFiles[0]!.attributes : {};
        to['activity.restored'](message(restoredMessage, silence.since, copied));
      },
    };
  },
});

function message(text: PerFlowFile<string>, since: number, copied: AttributeChanges): FlowFile {
  const flowFile = FlowFile.create().withAttributes({
    ...copied,
    inactivityStartMillis: since,
    inactivityDurationMillis: ambient.now() - since,
  });
  return flowFile.withContent(text(flowFile));
}
