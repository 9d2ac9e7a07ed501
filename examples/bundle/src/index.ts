import addTax from './add-tax.ts';
import fixedTaxRates from './fixed-tax-rates.ts';

export const components = [addTax, fixedTaxRates];
