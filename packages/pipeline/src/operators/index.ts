import type { Operator } from '../operator.ts';
import { httpSink, httpSource } from './http.ts';
import { kafkaSink, kafkaSource } from './kafka.ts';
import {
  blackholeSink,
  collectionSource,
  fileSink,
  fileSource,
  generateSource,
  stdinSource,
  stdoutSink,
} from './local.ts';
import { mqttSink, mqttSource } from './mqtt.ts';
import { networkSink, networkSource } from './network.ts';
import { countWindow, javascript, timeWindow } from './processors.ts';
import { s3Sink, s3Source } from './s3.ts';

export const sources = {
  collection: collectionSource,
  generate: generateSource,
  stdin: stdinSource,
  file: fileSource,
  http: httpSource,
  kafka: kafkaSource,
  mqtt: mqttSource,
  network: networkSource,
  s3: s3Source,
};

export const processors = { javascript, countWindow, timeWindow };

export const sinks = {
  blackhole: blackholeSink,
  stdout: stdoutSink,
  file: fileSink,
  http: httpSink,
  kafka: kafkaSink,
  mqtt: mqttSink,
  network: networkSink,
  s3: s3Sink,
};

export const operators: readonly Operator[] = [sources, processors, sinks].flatMap((all) =>
  Object.values<Operator>(all),
);
