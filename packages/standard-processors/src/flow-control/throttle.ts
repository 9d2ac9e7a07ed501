/** Admits an amount per sliding period. Times are in milliseconds and never go back. */
export class Throttle {
  readonly #limit: number;
  readonly #period: number;
  /** What was admitted and still counts, oldest first. */
  readonly #recent: { readonly expiresAt: number; amount: number }[] = [];
  #total = 0;
  #blockedUntil = 0;

  constructor(limit: number, period: number) {
    this.#limit = limit;
    this.#period = period;
  }

  /** When to ask again; `now` or earlier if there is room now. */
  readyAt(now: number): number {
    while (this.#recent.length > 0 && this.#recent[0]!.expiresAt <= now) this.#total -= this.#recent.shift()!.amount;
    return Math.max(this.#blockedUntil, this.#total >= this.#limit ? this.#recent[0]!.expiresAt : 0);
  }

  /** Any amount fits while there is some room. Going over is paid back by a longer wait, so the average holds. */
  admit(amount: number, now: number): void {
    const expiresAt = now + this.#period;
    const newest = this.#recent.at(-1);
    if (newest?.expiresAt === expiresAt) newest.amount += amount;
    else this.#recent.push({ expiresAt, amount });
    this.#total += amount;
    if (this.#total > this.#limit) this.#blockedUntil = now + (this.#period * this.#total) / this.#limit;
  }

  isIdle(now: number): boolean {
    return this.readyAt(now) <= now && this.#recent.length === 0;
  }
}
