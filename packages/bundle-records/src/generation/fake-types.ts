import { hash } from 'node:crypto';
import type { Faker } from '@faker-js/faker';
import { types } from '@headrace/records';
import { UnsupportedError } from '@headrace/sdk';
import { makerFor, moment, text, type Maker } from './makers.ts';

/** Where our library has what NiFi's calls by another module's name. Others go by their own, as `Commerce.productName`. */
const MODULES: Readonly<Record<string, string>> = {
  Address: 'location',
  Name: 'person',
  Demographic: 'person',
  Job: 'person',
  Business: 'finance',
  Currency: 'finance',
  File: 'system',
};

/** Faker's templates, for kinds that it has under another name. */
const TEMPLATES: Readonly<Record<string, string>> = {
  'Address.fullAddress': '{{location.streetAddress}}, {{location.city}}, {{location.state}} {{location.zipCode}}',
  'Address.cityName': '{{location.city}}',
  'Address.streetName': '{{location.street}}',
  'Address.streetAddressNumber': '{{location.buildingNumber}}',
  'Address.postcode': '{{location.zipCode}}',
  'Address.stateAbbr': '{{location.state({"abbreviated":true})}}',
  'Animal.name': '{{animal.type}}',
  'Color.name': '{{color.human}}',
  'Commerce.material': '{{commerce.productMaterial}}',
  'Commerce.brand': '{{company.name}}',
  'Company.industry': '{{commerce.department}}',
  'Company.profession': '{{person.jobType}}',
  'Company.url': '{{internet.url}}',
  'Country.name': '{{location.country}}',
  'Country.countryCode2': '{{location.countryCode}}',
  'Country.countryCode3': '{{location.countryCode("alpha-3")}}',
  'Country.currency': '{{finance.currencyName}}',
  'Country.currencyCode': '{{finance.currencyCode}}',
  'Currency.code': '{{finance.currencyCode}}',
  'Currency.name': '{{finance.currencyName}}',
  'Finance.creditCard': '{{finance.creditCardNumber}}',
  'Gender.types': '{{person.gender}}',
  'Gender.binaryTypes': '{{person.sex}}',
  'Internet.emailAddress': '{{internet.exampleEmail}}',
  'Internet.safeEmailAddress': '{{internet.exampleEmail}}',
  'Internet.ipV4Address': '{{internet.ipv4}}',
  'Internet.ipV6Address': '{{internet.ipv6}}',
  'Internet.macAddress': '{{internet.mac}}',
  'Internet.uuid': '{{string.uuid}}',
  'Internet.uuidv4': '{{string.uuid}}',
  'Job.title': '{{person.jobTitle}}',
  'Job.position': '{{person.jobType}}',
  'Job.field': '{{person.jobArea}}',
  'Name.name': '{{person.fullName}}',
  'Name.nameWithMiddle': '{{person.firstName}} {{person.middleName}} {{person.lastName}}',
  'Name.title': '{{person.jobTitle}}',
  'Name.username': '{{internet.username}}',
  'PhoneNumber.phoneNumber': '{{phone.number}}',
  'PhoneNumber.cellPhone': '{{phone.number}}',
};

const digest = (algorithm: string): Maker => text((faker) => hash(algorithm, faker.string.uuid()));

const TYPED: Readonly<Record<string, Maker>> = {
  'Bool.bool': makerFor(types.boolean),
  'Boolean.bool': makerFor(types.boolean),
  'Number.Integer': makerFor(types.int),
  'DateAndTime.pastDate': moment('date'),
  'DateAndTime.futureDate': moment('date', (faker) => faker.date.future()),
  'DateAndTime.birthday': moment('date', (faker) => faker.date.birthdate()),
  'Crypto.SHA-256': digest('sha256'),
  'Crypto.SHA-512': digest('sha512'),
};

export const fromTemplate = (template: string): Maker => text((faker) => faker.helpers.fake(template));

/** For one of NiFi's names for a kind of fake data, such as `Address.city`. */
export function fakeType(name: string, faker: Faker): Maker {
  const known = Object.keys(TYPED).find((each) => each.toLowerCase() === name.toLowerCase());
  if (known) return TYPED[known]!;
  if (Object.hasOwn(TEMPLATES, name)) return fromTemplate(TEMPLATES[name]!);
  const [, provider = '', method = ''] = /^([A-Z]\w*)\.([a-z]\w*)$/.exec(name) ?? [];
  const modules = faker as unknown as Record<string, Record<string, (() => unknown) | undefined> | undefined>;
  const module = modules[MODULES[provider] ?? provider.toLowerCase()];
  const make = module && Object.hasOwn(module, method) ? module[method] : undefined;
  if (typeof make === 'function' && make.length === 0 && typeof make() !== 'object') return text(() => String(make()));
  throw new UnsupportedError(
    `There is no fake data of the kind "${name}". Use one such as Name.fullName or Lorem.word.`,
  );
}
