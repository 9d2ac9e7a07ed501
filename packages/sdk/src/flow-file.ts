import { ambient } from '@headrace/expression';
import { AttributeLayer, attributeText, type AttributeValue } from './attributes.ts';
import { Content, type ContentLike } from './content/content.ts';

export type AttributeChanges = Readonly<Record<string, AttributeValue>>;

/** What every version of one FlowFile shares. Compare identities with `===`, or use them as keys. */
export class FlowFileIdentity {
  /** When the data entered the flow, in epoch milliseconds. */
  declare readonly enteredAt: number;
  declare private text: string | undefined;

  constructor(enteredAt: number, uuid: string | undefined) {
    this.enteredAt = enteredAt;
    this.text = uuid;
  }

  get uuid(): string {
    return (this.text ??= ambient.uuid());
  }
}

const CORE_NAMES = ['filename', 'path'];

/** An immutable piece of data with its attributes. Every `with…` method returns a new version, cheaply. */
export class FlowFile {
  declare readonly content: Content;
  declare readonly identity: FlowFileIdentity;
  /** For code that compares attributes in bulk, such as a merge. Others use `attribute` and `attributes`. */
  declare readonly layer: AttributeLayer;

  private constructor(content: Content, layer: AttributeLayer, identity: FlowFileIdentity) {
    this.content = content;
    this.layer = layer;
    this.identity = identity;
  }

  /** A FlowFile with no parent. Unless `attributes` says otherwise, `path` is `./` and `filename` is its UUID. */
  static create(content: ContentLike = Content.empty, attributes?: AttributeChanges): FlowFile {
    const identity = new FlowFileIdentity(ambient.now(), attributeText(attributes?.uuid));
    const core = new AttributeLayer(CORE_NAMES, [() => identity.uuid, './'], undefined);
    const flowFile = new FlowFile(Content.from(content), core, identity);
    return attributes === undefined ? flowFile : flowFile.withAttributes(attributes);
  }

  /** For a spool, which takes FlowFiles apart. */
  static restore(content: Content, layer: AttributeLayer, identity: FlowFileIdentity): FlowFile {
    return new FlowFile(content, layer, identity);
  }

  get uuid(): string {
    return this.identity.uuid;
  }

  /** The size of the content in bytes. */
  get size(): number {
    return this.content.size;
  }

  attribute(name: string): string | undefined {
    return name === 'uuid' ? this.identity.uuid : attributeText(this.layer.find(name));
  }

  attributeNames(): string[] {
    return [...this.layer.collect().set('uuid', '').keys()];
  }

  /** A copy of all attributes. It computes the lazy ones, so prefer `attribute` where speed matters. */
  get attributes(): Record<string, string> {
    const all = this.layer.collect().set('uuid', this.uuid);
    for (const [name, value] of all) if (typeof value !== 'string') all.set(name, attributeText(value));
    return Object.fromEntries(all) as Record<string, string>;
  }

  /** Adds, replaces or (with `undefined`) removes attributes. `uuid` cannot be changed. */
  withAttributes(changes: AttributeChanges): FlowFile {
    return this.withValues(Object.keys(changes), Object.values(changes));
  }

  /** The fastest form of `withAttributes`: build `names` once. Both arrays are kept, so never change them after. */
  withValues(names: readonly string[], values: readonly AttributeValue[]): FlowFile {
    return new FlowFile(this.content, new AttributeLayer(names, values, this.layer), this.identity);
  }

  withoutAttributes(names: readonly string[]): FlowFile {
    return this.withValues(names, []);
  }

  withContent(content: ContentLike): FlowFile {
    return new FlowFile(Content.from(content), this.layer, this.identity);
  }

  /** A new FlowFile, with its own UUID, that inherits these attributes; `names` and `values` as in `withValues`. */
  child(content: ContentLike = this.content, names?: readonly string[], values?: readonly AttributeValue[]): FlowFile {
    const layer = names === undefined ? this.layer : new AttributeLayer(names, values ?? [], this.layer);
    return new FlowFile(Content.from(content), layer, new FlowFileIdentity(this.identity.enteredAt, undefined));
  }
}
