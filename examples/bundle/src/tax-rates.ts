import { serviceType } from '@headrace/sdk';

export interface TaxRates {
  percentIn(country: string): number | undefined;
}

export const TaxRates = serviceType<TaxRates>('com.example.TaxRates');
