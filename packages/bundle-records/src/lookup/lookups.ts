import type { Awaitable, Coordinates, LookupScope, LookupService, Value } from '@headrace/records';
import { exactText } from '../exact-text.ts';

export type Answer = Value | undefined;

const CONCURRENCY = 8;

/** Asks a lookup service for one FlowFile, and remembers up to `cacheSize` of the answers that it had to wait for. */
export class Lookups {
  private readonly service: LookupService;
  private readonly scope: LookupScope;
  private readonly cacheSize: number;
  private readonly cache = new Map<string, Promise<Answer>>();

  constructor(service: LookupService, scope: LookupScope, cacheSize: number) {
    this.service = service;
    this.scope = scope;
    this.cacheSize = cacheSize;
  }

  /** No promise is made while the service answers at once. Otherwise a few questions are under way at a time. */
  all(questions: readonly (Coordinates | undefined)[]): Awaitable<Answer[]> {
    const answers: Answer[] = [];
    for (const question of questions) {
      const answer = question && this.ask(question);
      if (answer instanceof Promise) return this.rest(questions, answers, answer);
      answers.push(answer);
    }
    return answers;
  }

  private async rest(
    questions: readonly (Coordinates | undefined)[],
    answers: Answer[],
    pending: Promise<Answer>,
  ): Promise<Answer[]> {
    answers.push(await pending);
    let next = answers.length;
    const work = async (): Promise<void> => {
      try {
        for (let index = next++; index < questions.length; index = next++)
          answers[index] = questions[index] && (await this.ask(questions[index]!));
      } finally {
        next = questions.length;
      }
    };
    // After a failure, the others end before the FlowFile moves on.
    for (const outcome of await Promise.allSettled(Array.from({ length: CONCURRENCY }, work)))
      if (outcome.status === 'rejected') throw outcome.reason;
    return answers;
  }

  private ask(question: Coordinates): Awaitable<Answer> {
    const { cache } = this;
    const keyOf = (): string => exactText(Object.values(question));
    const known = cache.size > 0 ? cache.get(keyOf()) : undefined;
    if (known) return known;
    const answer = this.service.lookup(question, this.scope);
    if (answer instanceof Promise && this.cacheSize > 0) {
      if (cache.size >= this.cacheSize) cache.delete(cache.keys().next().value!);
      cache.set(keyOf(), answer);
    }
    return answer;
  }
}
