// Named one by one, because a bundler gives a dynamic import of the CommonJS package only a default export.
export {
  BSON,
  Decimal128,
  Double,
  MongoBulkWriteError,
  MongoClient,
  MongoNetworkError,
  MongoServerError,
  MongoSystemError,
  MongoWriteConcernError,
  ObjectId,
} from 'mongodb';
