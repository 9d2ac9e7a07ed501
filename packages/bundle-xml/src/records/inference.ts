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
  /** How many elements with children it has had. */
  private count = 0;
  /** Its parent's count when it was last seen. */
  private seenIn = 0;

  constructor(contentField: string, formats: TimeFormats) {
    this.contentField = contentField;
    this.formats = formats;
  }

  add(element: Element): void {
    const { children, text } = element;
    if (children === undefined) return this.addText(text);
    const fields: Map<string, ElementInference> = (this.fields ??= new Map());
    const count = ++this.count;
    for (let index = 0; index < children.length; index++) {
      const child = children[index]!;
      (fields.get(child.name) ?? this.newMember(child.name, children)).seen(count).add(child);
    }
    if (text !== '' && javaTrim(text) !== '') this.member(this.contentField).seen(count).addText(text);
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

  /** Notes one more in the parent's element of this number. */
  seen(parentCount: number): this {
    this.repeats ||= this.seenIn === parentCount;
    this.seenIn = parentCount;
    return this;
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

  private newMember(name: string, siblings: readonly Element[]): ElementInference {
    for (const sibling of inNifiOrder(siblings)) this.member(sibling.name);
    return this.member(name);
  }
}
