import type { ListObjectsRequest, ObjectVersion, S3 } from '@aws-sdk/client-s3';

export type ListKind = '1' | '2' | 'versions';

export type StoredObject = Omit<ObjectVersion, 'StorageClass'> & { readonly StorageClass?: string };

interface Page {
  readonly objects: readonly StoredObject[] | undefined;
  /** What to add to the request for the next page, if there is one. */
  readonly next: object | undefined;
}

type Request = Pick<ListObjectsRequest, 'Bucket' | 'Prefix' | 'Delimiter' | 'RequestPayer'>;

async function pageOf(client: S3, kind: ListKind, request: Request, abortSignal: AbortSignal): Promise<Page> {
  if (kind === 'versions') {
    const page = await client.listObjectVersions(request, { abortSignal });
    const next = { KeyMarker: page.NextKeyMarker, VersionIdMarker: page.NextVersionIdMarker };
    return { objects: page.Versions, next: page.IsTruncated ? next : undefined };
  }
  if (kind === '2') {
    const page = await client.listObjectsV2(request, { abortSignal });
    return {
      objects: page.Contents,
      next: page.IsTruncated ? { ContinuationToken: page.NextContinuationToken } : undefined,
    };
  }
  const page = await client.listObjects(request, { abortSignal });
  return {
    objects: page.Contents,
    next: page.IsTruncated ? { Marker: page.NextMarker || page.Contents?.at(-1)?.Key } : undefined,
  };
}

/** Every object under the prefix, a page at a time. */
export async function* listObjects(
  client: S3,
  kind: ListKind,
  request: Request,
  signal: AbortSignal,
): AsyncGenerator<readonly StoredObject[], void> {
  for (let position: object | undefined = {}; position;) {
    const { objects = [], next }: Page = await pageOf(client, kind, { ...request, ...position }, signal).catch(
      (cause: unknown) => {
        throw new Error(`Cannot list the bucket ${request.Bucket}`, { cause });
      },
    );
    if (JSON.stringify(next) === JSON.stringify(position))
      throw new Error(`The store lists ${request.Bucket} without getting on. Try the other "List Type".`);
    yield objects;
    position = next;
  }
}
