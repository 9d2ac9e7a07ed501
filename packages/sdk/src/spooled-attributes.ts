import { AttributeLayer, attributeText, type AttributeValue } from './attributes.ts';
import type { Content } from './content/content.ts';
import { FlowFile, FlowFileIdentity } from './flow-file.ts';

/** Past this many shared layers, attributes are written in full. */
const MOST_SHARED = 256;

/** The names are left out if they are those of the entry before. */
type Entry = [uuid: string, enteredAt: number, shared: number, values: (string | number | null)[], names?: string[]];

/** A spool's form of attributes. The layers that neighbours share, as the pieces of a split do, stay in memory. */
export class SpooledAttributes {
  private readonly shared: AttributeLayer[] = [];
  private previous: AttributeLayer | undefined = undefined;
  private previousNames: readonly string[] = [];

  encode({ layer, identity }: FlowFile): string {
    const common = this.sharedWithPrevious(layer);
    const [names, values]: [string[], Entry[3]] = [[], []];
    collect(layer, common, names, values);
    const entry: Entry = [identity.uuid, identity.enteredAt, common ? this.shared.lastIndexOf(common) : -1, values];
    const { previousNames } = this;
    if (names.length !== previousNames.length || names.some((name, at) => name !== previousNames[at]))
      entry.push(names);
    this.previous = layer;
    this.previousNames = names;
    return JSON.stringify(entry);
  }

  /** It must be given the entries in order, from the first. */
  decoder(): (text: string, content: Content) => FlowFile {
    let names: readonly string[] = [];
    return (text, content) => {
      const [uuid, enteredAt, shared, values, newNames] = JSON.parse(text) as Entry;
      names = newNames ?? names;
      const layer = new AttributeLayer(
        names,
        values.map((value) => value ?? undefined),
        this.shared[shared],
      );
      return FlowFile.restore(content, layer, new FlowFileIdentity(enteredAt, uuid));
    };
  }

  private sharedWithPrevious(top: AttributeLayer): AttributeLayer | undefined {
    let [ours, theirs]: (AttributeLayer | undefined)[] = [top, this.previous];
    while (ours && theirs && ours !== theirs) {
      if (ours.depth > theirs.depth) ours = ours.below;
      else theirs = theirs.below;
    }
    if (ours === undefined || ours !== theirs) return undefined;
    if (this.shared.lastIndexOf(ours) >= 0) return ours;
    return this.shared.length < MOST_SHARED && this.shared.push(ours) ? ours : undefined;
  }
}

/** The layers above `common` as one, oldest first. */
function collect(
  layer: AttributeLayer | undefined,
  common: AttributeLayer | undefined,
  names: string[],
  values: Entry[3],
): void {
  if (layer === undefined || layer === common) return;
  collect(layer.below, common, names, values);
  for (let index = 0; index < layer.names.length; index++) {
    const value: AttributeValue = layer.values[index];
    names.push(layer.names[index]!);
    values.push(Number.isSafeInteger(value) ? (value as number) : (attributeText(value) ?? null));
  }
}
