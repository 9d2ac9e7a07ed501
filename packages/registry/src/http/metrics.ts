import type { Route } from './route.ts';

interface Series {
  count: number;
  seconds: number;
}

/** Requests by route and status, in Prometheus's text format. No label holds users' text. */
export class Metrics {
  readonly #routes = new Map<Route | undefined, Map<number, Series>>();

  observe(route: Route | undefined, status: number, milliseconds: number): void {
    let statuses = this.#routes.get(route);
    if (!statuses) this.#routes.set(route, (statuses = new Map()));
    let series = statuses.get(status);
    if (!series) statuses.set(status, (series = { count: 0, seconds: 0 }));
    series.count++;
    series.seconds += milliseconds / 1000;
  }

  render(gauges: Readonly<Record<string, number>>): string {
    const requests = 'headrace_registry_request_duration_seconds';
    const lines = [`# TYPE ${requests} summary`];
    for (const [route, statuses] of this.#routes) {
      for (const [status, { count, seconds }] of statuses) {
        const labels = `{method="${route?.method ?? ''}",route="${route?.path ?? ''}",status="${status}"}`;
        lines.push(`${requests}_count${labels} ${count}`, `${requests}_sum${labels} ${seconds}`);
      }
    }
    for (const [name, value] of Object.entries(gauges)) lines.push(`# TYPE ${name} gauge`, `${name} ${value}`);
    return `${lines.join('\n')}\n`;
  }
}
