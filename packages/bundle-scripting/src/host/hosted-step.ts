import { rm } from 'node:fs/promises';
import { Content, FlowFile, type ContentWriter, type ProcessorContext, type Routes, type Step } from '@headrace/sdk';
import type { ScriptEnvironment } from '../scripts/environment.ts';
import { sessionStep, TOOK_NOTHING } from '../scripts/session-step.ts';
import { describeEnvironment, environmentCalls } from './environment-calls.ts';
import { ScriptHost, type Calls, type HostSettings } from './script-host.ts';

/** Larger content is fetched by the host in pieces, and only if the script reads it. */
const LARGEST_INLINE = 16 * 1024;
const FILES_PER_REQUEST = 1000;

/** A FlowFile that the script has transferred, told as changes to the input numbered `source`, if that is not -1. */
type Output = readonly [
  relationship: string,
  source: number,
  isChild: boolean,
  attributes: Readonly<Record<string, string | null>>,
  /** Unchanged, a range of the frame's bytes, or the number of a content that we hold. */
  content: null | readonly [start: number, end: number] | number,
  isPenalized: boolean,
  error: string | null,
];

function flowFileOf(output: Output, source: FlowFile | undefined, content: Content | undefined): FlowFile {
  const [, , isChild, attributes] = output;
  const names = Object.keys(attributes);
  const values = names.map((name) => attributes[name] ?? undefined);
  let base: FlowFile;
  // A new FlowFile has a UUID already if the script has asked for it.
  if (!source || attributes.uuid)
    base = FlowFile.create(source?.content, { ...source?.attributes, uuid: attributes.uuid ?? undefined });
  else base = isChild ? source.child() : source;
  if (content) base = base.withContent(content);
  return names.length > 0 ? base.withValues(names, values) : base;
}

function batchCalls(
  flowFiles: readonly FlowFile[],
  to: Routes,
  environment: ScriptEnvironment,
  context: ProcessorContext,
): Calls {
  const contents: (Content | ContentWriter)[] = flowFiles.map(({ content }) => content);
  const contentAt = (number: number): Content => {
    const content = contents[number]!;
    return content instanceof Content ? content : (contents[number] = content.finish());
  };
  return {
    read: (_, number: number, start: number, end: number) => contentAt(number).slice(start, end).bytes(),
    newContent: () => contents.push(context.newContent()) - 1,
    write(bytes, number: number) {
      (contents[number] as ContentWriter).writeBytes(bytes);
      context.progress();
    },
    /** One round trip for the whole batch. Where it fails, the host asks again for that one, and gets the error. */
    evaluateAll: (_, text: string) =>
      flowFiles.map((flowFile) => {
        try {
          return environment.compile(text).evaluate(flowFile);
        } catch {
          return null;
        }
      }),
    emit(bytes, outputs: Output[]) {
      for (const output of outputs) {
        const [relationship, source, , , place, isPenalized, error] = output;
        if (!Object.hasOwn(to, relationship)) throw new Error(`The processor has no relationship "${relationship}".`);
        const content = typeof place === 'number' ? contentAt(place) : place && Content.fromBytes(bytes, ...place);
        const flowFile = flowFileOf(output, flowFiles[source], content ?? undefined);
        const cause = error === null ? undefined : new Error(error);
        if (isPenalized) to[relationship]!.penalized(flowFile, cause);
        else to[relationship]!(flowFile, cause);
      }
      context.progress();
    },
  };
}

export function processorHost(
  settings: HostSettings,
  environment: ScriptEnvironment,
  context: ProcessorContext,
): ScriptHost {
  return new ScriptHost({
    ...settings,
    log: context.log,
    start: { ...describeEnvironment(environment), hasInput: context.hasInput, ...settings.start },
    calls: {
      ...environmentCalls(environment, () => context.transaction),
      count: (_, name: string, amount: number) => context.count(name, amount),
      rest: () => context.rest(),
      deleteOnCommit: (_, file: string) =>
        context.transaction.enlist({ phase: 'acknowledge', commit: () => rm(file, { force: true }) }),
      ...settings.calls,
    },
  });
}

/** Sends FlowFiles to a host in batches. The host runs the script until it has taken them all. */
export function hostedStep(host: ScriptHost, environment: ScriptEnvironment, context: ProcessorContext): Step {
  async function runBatch(flowFiles: readonly FlowFile[], to: Routes): Promise<void> {
    const inline = context.newContent();
    const files = flowFiles.map(({ attributes, content, size, identity }) => {
      const start = size > LARGEST_INLINE ? -1 : inline.size;
      if (start >= 0) inline.write(content);
      return [attributes, size, start, identity.enteredAt];
    });
    const { message: tookAll } = await host.request<boolean>({
      message: { op: 'run', files },
      bytes: inline.finish().bytes(),
      calls: batchCalls(flowFiles, to, environment, context),
      signal: context.transaction.signal,
    });
    if (!tookAll) throw new Error(TOOK_NOTHING);
  }

  const step = sessionStep(context, async function* (flowFiles, to) {
    for (let start = 0; start === 0 || start < flowFiles.length; start += FILES_PER_REQUEST) {
      await runBatch(flowFiles.slice(start, start + FILES_PER_REQUEST), to);
      yield;
    }
  });
  return { ...step, close: () => host.close() };
}
