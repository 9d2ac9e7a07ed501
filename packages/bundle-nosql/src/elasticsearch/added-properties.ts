import type { FlowFile, PerFlowFile } from '@headrace/sdk';
import type { RequestOptions } from './connection.ts';

const HEADER = 'HEADER:';
const METADATA = 'BULK:';

type Named = [string, PerFlowFile<string>][];

/** The properties that the user names, sorted by what their names mean. */
export class AddedProperties {
  /** Those that add to each bulk operation's metadata, by the member's name. */
  readonly metadata: Named = [];
  private readonly headers: Named = [];
  private readonly parameters: Named = [];

  constructor(properties: ReadonlyMap<string, PerFlowFile<string>>) {
    for (const [name, value] of properties) {
      if (name.startsWith(METADATA)) this.metadata.push([name.slice(METADATA.length).trim(), value]);
      else if (name.startsWith(HEADER)) this.headers.push([name.slice(HEADER.length).trim().toLowerCase(), value]);
      else this.parameters.push([name, value]);
    }
  }

  optionsFor(flowFile: FlowFile | undefined): RequestOptions {
    const evaluate = (all: Named): Record<string, string> =>
      Object.fromEntries(
        all.map(([name, value]) => [name, value(flowFile)] as const).filter(([, text]) => text.trim()),
      );
    return { headers: evaluate(this.headers), parameters: evaluate(this.parameters) };
  }
}
