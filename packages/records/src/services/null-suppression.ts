import { property, type Property } from '@headrace/sdk';

const CHOICES = {
  'never-suppress': 'Never Suppress',
  'always-suppress': 'Always Suppress',
  'suppress-missing': 'Suppress Missing Values',
};

export const suppressNullsProperty = (
  formerly: string,
  description = 'Which fields without a value are left out.',
): Property<keyof typeof CHOICES> =>
  property.oneOf('Suppress Null Values', CHOICES, { description, formerly, default: 'never-suppress' });
