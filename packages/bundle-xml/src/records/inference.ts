import { javaTrim } from '@headrace/java-compat';
import { field, mergeTypes, Schema, TypeInference, types, type DataType, type TimeFormats } from '@headrace/records';
import { inNifiOrder, type Element } from './elements.ts';

/** Infers the type of the elements at one place, however deep. */
export class ElementInference {
  private readonly contentField: string;
  private readonly formats: TimeFormats;
  private readonly scalars = new TypeInference();
  private fields: Map<string, ElementInference> | undefined = undefined;
  private repeats = false;
  /** The element that it was last seen in. */
  parent: Element | undefined = undefined;

  constructor(contentField: string, formats: TimeFormats) {
    this.contentField = contentField;
    this.formats = formats;
  }

  add(element: Element): void {
    const { children, text } = element;
    if (children === undefined) return this.addText(text);
    const fields = (this.fields ??= new Map());
    for (const child of children) {
      if (!fields.has(child.name)) for (const { name } of inNifiOrder(children)) this.member(name);
      this.seen(child.name, element).add(child);
    }
    if (text !== '' && javaTrim(text) !== '') this.seen(this.contentField, element).addText(text);
  }

  schema(name?: string): Schema {
    return new Schema(
      [...(this.fields ?? [])].map(([each, inference]) => field(each, inference.type(each))),
      { name },
    );
  }

  type(name: string): DataType {
    const found = [this.scalars.type, this.fields && types.record(this.schema(name))].filter(
      (type) => type !== undefined,
    );
    const single = found.length === 0 ? types.string : found.reduce(mergeTypes);
    return this.repeats ? types.array(single) : single;
  }

  private addText(text: string): void {
    if (!this.scalars.isSettled) this.scalars.addText(javaTrim(text), this.formats);
  }

  private member(name: string): ElementInference {
    let inference = this.fields!.get(name);
    if (inference === undefined)
      this.fields!.set(name, (inference = new ElementInference(this.contentField, this.formats)));
    return inference;
  }

  private seen(name: string, parent: Element): ElementInference {
    const inference = this.member(name);
    inference.repeats ||= inference.parent === parent;
    inference.parent = parent;
    return inference;
  }
}
