import { attributeText, type AttributeLayer, type AttributeValue } from '../attributes.ts';
import type { FlowFile } from '../flow-file.ts';
import { property } from '../properties/property.ts';

const ATTRIBUTE_STRATEGIES = ['Keep Only Common Attributes', 'Keep All Unique Attributes'] as const;

export type AttributeStrategy = (typeof ATTRIBUTE_STRATEGIES)[number];

export const attributeStrategyProperty = property.oneOf('Attribute Strategy', ATTRIBUTE_STRATEGIES, {
  default: 'Keep Only Common Attributes',
  description: 'Keeps the attributes that all FlowFiles have with one value, or all on which no two disagree.',
});

/** A layer of the first FlowFile, with the places in it that still decide an attribute. */
interface Level {
  readonly layer: AttributeLayer;
  places: number[];
}

/**
 * Works out the attributes of a merged FlowFile as its parts go by. Parts that took the same way through the flow
 * have layers of the same shape, and share the lower ones, so only a few values need comparing, and no lazy value
 * is computed once it is known to differ.
 */
export class CommonAttributes {
  private readonly keepsUnique: boolean;
  private readonly kept: Map<string, AttributeValue>;
  private readonly conflicting = new Set(['uuid']);
  private readonly levels: Level[] = [];

  constructor(strategy: AttributeStrategy, first: FlowFile) {
    this.keepsUnique = strategy === 'Keep All Unique Attributes';
    this.kept = first.layer.collect();
    this.kept.delete('uuid');
    const shadowed = new Set<string>();
    for (let layer: AttributeLayer | undefined = first.layer; layer !== undefined; layer = layer.below) {
      const places: number[] = [];
      for (let place = layer.names.length - 1; place >= 0; place--) {
        if (!shadowed.has(layer.names[place]!)) places.push(place);
        shadowed.add(layer.names[place]!);
      }
      this.levels.push({ layer, places });
    }
  }

  add(flowFile: FlowFile): void {
    let layer: AttributeLayer | undefined = flowFile.layer;
    for (const level of this.levels) {
      if (layer === level.layer) return;
      if (layer === undefined || !sameNames(layer.names, level.layer.names)) return this.addByName(flowFile.layer);
      for (const place of level.places) {
        const value = layer.values[place];
        if (value !== level.layer.values[place] && !this.survives(layer.names[place]!, value)) {
          level.places = level.places.filter((other) => other !== place);
        }
      }
      layer = layer.below;
    }
    if (layer !== undefined) this.addByName(flowFile.layer);
  }

  result(): Record<string, AttributeValue> {
    return Object.fromEntries(this.kept);
  }

  private addByName(layer: AttributeLayer): void {
    if (this.keepsUnique) for (const [name, value] of layer.collect()) this.survives(name, value);
    else for (const name of this.kept.keys()) this.survives(name, layer.find(name));
  }

  /** Takes one part's value into account. False once the attribute is out of the result for good. */
  private survives(name: string, value: AttributeValue): boolean {
    const kept = this.kept.get(name);
    if (kept === undefined) {
      if (!this.keepsUnique || this.conflicting.has(name)) return false;
      if (value !== undefined) this.kept.set(name, value);
      return true;
    }
    if (value === undefined ? this.keepsUnique : value === kept || attributeText(value) === attributeText(kept)) {
      return true;
    }
    this.kept.delete(name);
    this.conflicting.add(name);
    return false;
  }
}

function sameNames(ours: readonly string[], theirs: readonly string[]): boolean {
  if (ours === theirs) return true;
  if (ours.length !== theirs.length) return false;
  for (let place = 0; place < ours.length; place++) if (ours[place] !== theirs[place]) return false;
  return true;
}
