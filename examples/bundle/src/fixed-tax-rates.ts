import { defineService, property } from '@headrace/sdk';
import { TaxRates } from './tax-rates.ts';

export default defineService({
  type: 'com.example.FixedTaxRates',
  summary: 'Tax rates that are given as properties.',
  provides: [TaxRates],
  properties: {},
  dynamic: property.number('Country', { description: 'Its rate, in percent.', min: 0 }),
  create: ({ dynamic }) => ({ percentIn: (country) => dynamic.get(country) }),
});
