import type { JavaRegex } from '@headrace/java-compat';
import { didYouMean } from '@headrace/sdk';
import type { Cluster } from './cluster.ts';

/** The topics that a consumer asks for, by name or by pattern, and which of them there are. */
export class Subscription {
  topics: readonly string[] = [];
  private readonly cluster: Cluster;
  private readonly wanted: readonly string[] | JavaRegex;
  private partitionCounts = new Map<string, number>();

  constructor(cluster: Cluster, wanted: readonly string[] | JavaRegex) {
    this.cluster = cluster;
    this.wanted = wanted;
  }

  /** Returns whether topics or partitions have come or gone. */
  async refresh(): Promise<boolean> {
    const { cluster, wanted } = this;
    const names = 'matches' in wanted ? null : wanted;
    const creates = names !== null && cluster.settings.consumersCreateTopics;
    const described = await cluster.retrying('look up the topics', () => cluster.describe(names, creates));
    const found = [...described].filter(([name]) => !('matches' in wanted) || wanted.matches(name));
    const before = this.partitionCounts;
    this.partitionCounts = new Map(found.map(([name, leaders]) => [name, leaders.length]));
    this.topics = names ?? [...this.partitionCounts.keys()];
    return found.length !== before.size || found.some(([name, leaders]) => before.get(name) !== leaders.length);
  }

  /** A sentence on what is not there, if anything. */
  async describeMissing(): Promise<string | undefined> {
    if (this.topics.length === 0) return 'No topic matches the pattern.';
    const missing = this.topics.find((topic) => !this.partitionCounts.has(topic));
    if (missing === undefined) return undefined;
    const existing = await this.cluster.retrying('list the topics', () => this.cluster.describe(null));
    return `There is no topic "${missing}".${didYouMean(missing, existing.keys())}`;
  }

  get isEmpty(): boolean {
    return this.partitionCounts.size === 0;
  }
}
