import type { S3, S3ServiceException } from '@aws-sdk/client-s3';
import {
  property,
  type AttributeChanges,
  type FlowFile,
  type ProcessorContext,
  type Step,
  type Values,
} from '@headrace/sdk';
import { connectionProperties, openConnection } from './connection.ts';
import { overlap } from '@headrace/sdk/overlap';

export const objectProperties = {
  bucket: property.text('Bucket', {
    default: '${s3.bucket}',
    expressions: 'flowfile',
    description: 'What follows a `/` in it is put before the key.',
  }),
  key: property.text('Object Key', { default: '${filename}', expressions: 'flowfile' }),
  ...connectionProperties,
};

export const versionProperty = property.text('Version', {
  expressions: 'flowfile',
  description: 'The version of the object, if not the latest.',
});

export const FAILURE_ATTRIBUTES = {
  's3.exception': 'On failure, the kind of error.',
  's3.statusCode': "The status of the store's answer.",
  's3.errorCode': "The store's code, such as `NoSuchKey`.",
  's3.errorMessage': "The store's message.",
};

/** The object that a FlowFile is about. */
export interface Target {
  readonly client: S3;
  readonly address: { readonly Bucket: string; readonly Key: string };
  /** The same for every processor that means this object. */
  readonly id: string;
  readonly url: string;
  /** The options of every request. */
  readonly sending: { readonly abortSignal: AbortSignal };
}

export const statusOf = (error: unknown): number | undefined =>
  (error as Partial<S3ServiceException>).$metadata?.httpStatusCode;

function failureAttributes(error: unknown): AttributeChanges {
  const { name, message } = error as Error;
  const status = statusOf(error);
  return {
    's3.exception': name,
    's3.statusCode': status,
    's3.errorCode': status && name,
    's3.errorMessage': status && message,
  };
}

/** A step that does `work` for each FlowFile's object, on several objects at a time. */
export async function objectStep(
  settings: Omit<Values<typeof objectProperties>, 'dynamic'>,
  context: ProcessorContext,
  verb: string,
  work: (flowFile: FlowFile, target: Target) => Promise<FlowFile>,
): Promise<Step<'success' | 'failure'>> {
  const { endpoint, pathStyle } = settings;
  const connection = await openConnection(settings);

  function targetOf(flowFile: FlowFile, abortSignal: AbortSignal): Target {
    const [given, key] = [settings.bucket(flowFile).trim(), settings.key(flowFile)];
    const [Bucket, ...folders] = given.startsWith('arn:') ? [given] : given.split('/').filter(Boolean);
    if (!Bucket || !key) throw new Error(`"${Bucket ? 'Object Key' : 'Bucket'}" is empty for this FlowFile.`);
    const Key = [...folders, key].join('/');
    const region = connection.regionFor(flowFile);
    const host = `s3.${region}.amazonaws.com`;
    const base =
      endpoint || pathStyle
        ? `${endpoint?.replace(/\/$/, '') ?? `https://${host}`}/${Bucket}`
        : `https://${Bucket}.${host}`;
    return {
      client: connection.clientIn(region),
      address: { Bucket, Key },
      id: `${endpoint?.replace(/\/$/, '') ?? 's3:/'}/${Bucket}/${Key}`,
      url: `${base}/${encodeURIComponent(Key).replaceAll('%2F', '/')}`,
      sending: { abortSignal },
    };
  }

  return {
    async *batch(flowFiles, to) {
      const { signal } = context.transaction;
      function* aimed(): Generator<{ flowFile: FlowFile; target: Target }, void> {
        for (const flowFile of flowFiles) {
          try {
            // A signal of its own, as one that many requests listen to makes Node warn of a leak.
            yield { flowFile, target: targetOf(flowFile, AbortSignal.any([signal])) };
          } catch (error) {
            to.failure.penalized(flowFile, error);
          }
        }
      }
      const outcomes = overlap(aimed(), ({ flowFile, target }) => work(flowFile, target), {
        keyOf: ({ target }) => target.id,
      });
      for await (const outcome of outcomes) {
        signal.throwIfAborted();
        const { flowFile, target } = outcome.item;
        if ('result' in outcome) to.success(outcome.result);
        else {
          const cause = new Error(`Cannot ${verb} ${target.id}`, { cause: outcome.error });
          to.failure.penalized(flowFile.withAttributes(failureAttributes(outcome.error)), cause);
        }
        yield;
      }
    },
    close: () => connection.close(),
  };
}
