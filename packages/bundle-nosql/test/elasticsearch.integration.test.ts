import { describeSinkDelivery } from '../../../test/delivery/index.ts';
import { putJson, putRecord, servicesFor, startStandIn } from './elasticsearch-stand-in.ts';

for (const step of [putJson(), putRecord()]) {
  describeSinkDelivery(step.type, {
    async open() {
      const { url, documents } = await startStandIn();
      return {
        step: { ...step, next: 'original' },
        services: servicesFor(url),
        contentOf: (message) => JSON.stringify({ message }),
        received: () => documents.map(({ message }) => message),
      };
    },
  });
}
