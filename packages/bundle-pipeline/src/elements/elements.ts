import { Content, FlowFile, type Codec, type ProcessorContext, type Route, type Step } from '@headrace/sdk';
import { formatElement, Message } from './format-element.ts';

/**
 * Between two steps of this bundle, elements that have no attributes travel many to a FlowFile. Any other component
 * gets one FlowFile for each element, and never sees a pack.
 */
export interface PackStep<Relationship extends string = string> extends Step<Relationship> {
  readonly takesPacks: true;
}

/** Small enough to stay in the CPU's cache on its way through the steps. */
export const PACK_SIZE = 1024;
const PACK_WEIGHT = 1024 * 1024;

const elementCodec: Codec<unknown> = {
  parse(content) {
    try {
      return content.text();
    } catch {
      return content.bytes();
    }
  },
  format: formatElement,
};

const packCodec: Codec<readonly unknown[]> = {
  parse: (content) => [content.as(elementCodec)],
  format: (elements) => formatElement(elements),
};

export const isPack = ({ content }: FlowFile): boolean => content.isParsed(packCodec);

/** Content from another component is one element: text, or bytes if it is not UTF-8. */
export const elementsOf = (flowFile: FlowFile): readonly unknown[] =>
  isPack(flowFile) ? flowFile.content.as(packCodec) : [flowFile.content.as(elementCodec)];

/** The FlowFile for one element. It has the attributes of `parent`, unless that is a pack. */
export function flowFileFor(element: unknown, parent?: FlowFile): FlowFile {
  const content = typeof element === 'string' ? element : Content.fromValue(element, elementCodec);
  const flowFile = parent && !isPack(parent) ? parent.child(content) : FlowFile.create(content);
  return element instanceof Message ? flowFile.withAttributes(element.attributes) : flowFile;
}

/** Sends elements on. `parent` is the FlowFile that they were made from. The array must not change afterwards. */
export type Send = (route: Route, elements: readonly unknown[], parent?: FlowFile) => void;

export function sender(context: ProcessorContext, relationship = 'success'): Send {
  let takesPacks: boolean | undefined;
  return (route, elements, parent) => {
    // The following step does not exist yet when this one is created.
    takesPacks ??= 'takesPacks' in (context.nextStep(relationship) ?? {}) || !context.isConnected(relationship);
    if (!takesPacks || (parent && !isPack(parent))) for (const element of elements) route(flowFileFor(element, parent));
    else if (elements.length > 0) route(FlowFile.create(Content.fromValue(elements, packCodec, PACK_WEIGHT)));
  };
}

/** False for content that is only bytes, which a sink can copy without decoding it, however large it is. */
export const holdsValues = (flowFile: FlowFile): boolean => isPack(flowFile) || flowFile.content.isParsed(elementCodec);
