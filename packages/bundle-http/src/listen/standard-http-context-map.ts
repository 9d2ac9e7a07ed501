import { randomUUID } from 'node:crypto';
import { defineService, property, type Transaction } from '@headrace/sdk';
import { Refusal, type Caller, type Reply } from './caller.ts';
import { HttpContextMap } from './context-map.ts';

export default defineService({
  type: 'org.apache.nifi.http.StandardHttpContextMap',
  summary: 'Holds the clients of HandleHttpRequest until HandleHttpResponse answers them.',
  provides: [HttpContextMap],
  properties: {
    capacity: property.integer('Maximum Outstanding Requests', {
      default: '5000',
      min: 1,
      description: 'While this many wait for an answer, more get status 503.',
    }),
    expiration: property.duration('Request Expiration', {
      default: '1 min',
      description: 'A request that has no answer by then gets status 503.',
    }),
  },
  create({ capacity, expiration }) {
    const callers = new Map<string, Caller>();

    const promisedIn = (transaction: Transaction): Map<Caller, Reply> =>
      transaction.local(callers, () => {
        const promised = new Map<Caller, Reply>();
        transaction.enlist({
          phase: 'acknowledge',
          commit: () => promised.forEach((reply, caller) => caller.reply(reply)),
          rollback: () => promised.forEach((reply) => reply.release?.()),
        });
        return promised;
      });

    return {
      register(caller) {
        if (callers.size >= capacity) throw new Refusal(503, 'Too many requests are waiting.');
        const identifier = randomUUID();
        const timer = setTimeout(
          () => caller.refuse(503, 'No answer came in time.'),
          Math.min(expiration, 2 ** 31 - 1),
        );
        callers.set(identifier, caller);
        caller.onAnswer = () => {
          clearTimeout(timer);
          callers.delete(identifier);
        };
        return identifier;
      },
      answer(identifier, reply, transaction) {
        const caller = callers.get(identifier);
        if (!caller) return false;
        if (reply.status >= 400) caller.reply(reply);
        else if (promisedIn(transaction).has(caller)) return false;
        else promisedIn(transaction).set(caller, reply);
        return true;
      },
      close: () => callers.forEach((caller) => caller.refuse(503, 'The listener is stopping.')),
    };
  },
});
