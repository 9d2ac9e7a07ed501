import { defineProcessor, property } from '@headrace/sdk';
import { TaxRates } from './tax-rates.ts';

export default defineProcessor({
  type: 'com.example.AddTax',
  summary: 'Adds the tax to an order in JSON.',
  properties: {
    rates: property.service('Tax Rates', TaxRates, { description: 'Where the rates come from.', required: true }),
  },
  relationships: ['success', 'failure'],
  create:
    ({ rates }) =>
    (flowFile, to) => {
      try {
        const order = JSON.parse(flowFile.content.text()) as { country: string; cents: number };
        const percent = rates.percentIn(order.country);
        if (percent === undefined) throw new Error(`There is no rate for "${order.country}".`);
        to.success(flowFile.withContent(JSON.stringify({ ...order, tax: Math.round((order.cents * percent) / 100) })));
      } catch (error) {
        to.failure(flowFile, error);
      }
    },
});
