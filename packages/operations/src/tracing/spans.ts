import type { TransactionReport } from '@headrace/engine';
import { describeError, redact, type Logger } from '@headrace/sdk';
import { ROOT_CONTEXT, SpanStatusCode, trace } from '@opentelemetry/api';
import { OTLPTraceExporter } from '@opentelemetry/exporter-trace-otlp-proto';
import { detectResources, envDetector, resourceFromAttributes } from '@opentelemetry/resources';
import { BasicTracerProvider, BatchSpanProcessor } from '@opentelemetry/sdk-trace-base';

export interface Tracing {
  /** Pass it as the flow's `onTransaction`. */
  readonly onTransaction: (report: TransactionReport) => void;
  /** Sends what is left. */
  close(): Promise<void>;
}

/**
 * Sends a span for each transaction to the collector that the `OTEL_` variables name. Processors take turns many times
 * in a transaction, so each gets one child span of its total time, laid end to end.
 */
export function startTracing(flow: string, log: Logger): Tracing {
  const provider = new BasicTracerProvider({
    resource: resourceFromAttributes({ 'service.name': 'headrace' }).merge(
      detectResources({ detectors: [envDetector] }),
    ),
    spanProcessors: [new BatchSpanProcessor(new OTLPTraceExporter())],
  });
  const tracer = provider.getTracer('headrace');
  return {
    onTransaction({ startedAt, milliseconds, read, failure, processors }) {
      const span = tracer.startSpan(redact(flow), { startTime: startedAt, attributes: { 'headrace.read': read } });
      const parent = trace.setSpan(ROOT_CONTEXT, span);
      let time = startedAt;
      for (const { name, type, received, sent, failed, milliseconds: spent } of span.isRecording() ? processors : []) {
        const attributes = {
          'headrace.type': type,
          'headrace.received': received,
          'headrace.sent': sent,
          'headrace.failed': failed,
        };
        tracer.startSpan(redact(name), { startTime: time, attributes }, parent).end((time += spent));
      }
      if (failure) span.setStatus({ code: SpanStatusCode.ERROR, message: describeError(failure) });
      span.end(startedAt + milliseconds);
    },
    close: () =>
      provider.shutdown().catch((error: unknown) => log.warn(`Spans were not sent: ${describeError(error)}`)),
  };
}
