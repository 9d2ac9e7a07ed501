// Posts each element to a server of yours. The sink takes its settings from the configuration.
//   HOST=localhost PORT=9990 headrace run examples/pipelines/http.ts --config examples/pipelines/http-config.yaml
import { definePipeline, HttpMethod, HttpUpdateRequest, Sinks, Sources } from 'headrace/pipeline';

export default definePipeline((stream) => {
  const elements = stream.configurator().findByPath('elements').asList(String);

  stream
    .withName('Send HTTP Requests')
    .consumeFromSource(Sources.collection(elements))
    .processWith((element) => new HttpUpdateRequest('/process', HttpMethod.POST, { element }))
    .terminateWithSink(Sinks.http());
});
