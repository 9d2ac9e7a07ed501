import { types } from '@headrace/records';
import { fromTemplate } from './fake-types.ts';
import { fraction, listOf, makerFor, moment, recordOfMakers, text, whole, type Maker, type Nulls } from './makers.ts';

/** Text is one of Faker's templates, without its braces. */
type Fields = Readonly<Record<string, Maker | string>>;

const oneOf = (...values: string[]): Maker => text((faker) => faker.helpers.arrayElement(values));

/** The schemas that NiFi offers by name, with its fields. */
export function predefined(name: string, nulls: Nulls): Maker {
  const record = (fields: Fields): Maker =>
    recordOfMakers(
      Object.entries(fields).map(([key, each]) => [key, typeof each === 'string' ? fromTemplate(`{{${each}}}`) : each]),
      nulls,
    );
  const identifier = makerFor(types.uuid);
  const flag = makerFor(types.boolean);
  const money = fraction(1, 1000, types.decimal(12, 2));
  const [date, time, timestamp] = [moment('date'), moment('time'), moment('timestamp')];
  const keywords = listOf(fromTemplate('{{lorem.word}}'));
  const additionalProperty = makerFor(types.map(types.string));
  const priceCurrency = oneOf('USD', 'EUR', 'GBP', 'JPY');
  const position = { latitude: fraction(-90, 90), longitude: fraction(-180, 180) };
  const names = { givenName: 'person.firstName', familyName: 'person.lastName', email: 'internet.exampleEmail' };
  const address = {
    streetAddress: 'location.streetAddress',
    addressLocality: 'location.city',
    addressRegion: 'location.state',
    postalCode: 'location.zipCode',
    addressCountry: 'location.countryCode',
  };
  const schemas: Readonly<Record<string, Fields>> = {
    PERSON: {
      identifier,
      ...names,
      telephone: 'phone.number',
      birthDate: moment('date', (faker) => faker.date.birthdate()),
      age: whole(18, 80),
      active: flag,
      address: record(address),
    },
    ORDER: {
      orderNumber: identifier,
      customer: identifier,
      customerName: 'person.fullName',
      customerEmail: names.email,
      orderDate: date,
      orderTime: time,
      orderDelivery: timestamp,
      totalPrice: money,
      priceCurrency,
      orderStatus: oneOf('OrderProcessing', 'OrderInTransit', 'OrderDelivered', 'OrderCancelled'),
      isGift: flag,
      itemCount: whole(1, 5),
      orderedItem: listOf(
        record({
          identifier: 'string.nanoid',
          name: 'commerce.productName',
          orderQuantity: whole(1, 10),
          price: fraction(1, 500),
        }),
      ),
    },
    EVENT: {
      identifier,
      additionalType: 'hacker.noun',
      startDate: date,
      startTime: time,
      endDate: timestamp,
      organizer: 'company.name',
      eventStatus: oneOf('EventScheduled', 'EventPostponed', 'EventCancelled'),
      description: 'lorem.sentence',
      isAccessibleForFree: flag,
      attendeeCount: whole(0, 1000),
      duration: whole(1, 86_400, types.long),
      keywords,
      additionalProperty,
    },
    SENSOR: {
      identifier: 'string.nanoid',
      additionalType: oneOf('TEMPERATURE', 'HUMIDITY', 'PRESSURE'),
      manufacturer: 'company.name',
      dateCreated: timestamp,
      temperature: fraction(-20, 45),
      humidity: fraction(0, 100),
      pressure: fraction(950, 1050),
      batteryLevel: whole(0, 100),
      signalStrength: whole(-100, -30),
      isActive: flag,
      geo: record({ ...position, elevation: fraction(0, 3000) }),
    },
    PRODUCT: {
      identifier,
      sku: 'string.nanoid',
      name: 'commerce.productName',
      description: 'commerce.productDescription',
      category: 'commerce.department',
      brand: 'company.name',
      price: money,
      priceCurrency,
      availability: flag,
      inventoryLevel: whole(0, 500),
      ratingValue: fraction(1, 5),
      reviewCount: whole(0, 5000),
      dateCreated: date,
      dateModified: timestamp,
      keywords,
      additionalProperty: record({
        depth: fraction(1, 100),
        width: fraction(1, 100),
        height: fraction(1, 100),
        weight: fraction(1, 50),
      }),
    },
    STOCK_TRADE: {
      identifier,
      tickerSymbol: text((faker) => faker.string.alpha({ length: 4, casing: 'upper' })),
      name: 'company.name',
      exchange: oneOf('NYSE', 'NASDAQ', 'LSE'),
      actionType: oneOf('BuyAction', 'SellAction'),
      dateCreated: timestamp,
      price: money,
      orderQuantity: whole(1, 10_000, types.long),
      totalPrice: money,
      priceCurrency,
      bidPrice: money,
      askPrice: money,
      highPrice: money,
      lowPrice: money,
      marketCap: whole(1e9, 1e12, types.long),
      isSettled: flag,
    },
    COMPLETE_EXAMPLE: {
      identifier,
      isActive: flag,
      score: whole(0, 100),
      count: whole(0, 1e6, types.long),
      ratingValue: fraction(1, 5),
      price: fraction(1, 1000, types.float),
      balance: money,
      initial: makerFor(types.char),
      flags: makerFor(types.byte),
      position: makerFor(types.short),
      dateCreated: date,
      lastLogin: time,
      dateModified: timestamp,
      keywords,
      scores: listOf(whole(0, 100)),
      additionalProperty,
      person: record({
        ...names,
        age: whole(18, 80),
        verified: flag,
        address: record({ ...address, geo: record(position) }),
      }),
      orderedItem: listOf(
        record({
          orderNumber: 'string.nanoid',
          totalPrice: fraction(1, 500),
          priceCurrency,
          orderDate: date,
          isGift: flag,
        }),
      ),
    },
  };
  return record(schemas[name]!);
}
