// RFC 1319. NiFi offers MD2, and OpenSSL no longer does.

const SUBSTITUTIONS =
  '292e43c9a2d87c013d3654a1ecf0061362a705f3c0c7738c98932bd9bc4c82ca1e9b573cfdd4e01667426f188a17e512be4ec4d6' +
  'da9ede49a0fbf58ebb2fee7aa968799115b2073f94c210890b225f21807f5d9a5a903227353ecce7bff79703ff1930b348a5b5d1' +
  'd75e922aac56aac64fb838d296a47db676fc6be29c7404f1459d705964718720865bcf65e62da8021b6025adaeb0b9f61c466169' +
  '34407e0f5547a323dd51af3ac35cf9cebac5ea262c530d6e85288409d3dfcdf441814d526adc37c86cc1abfa24e17b080cbdb14a' +
  '7888958be363e86de9cbd5fe3b001d39f2efb70e6658d0e4a67772f8eb754b0a314450b48fed1f1adb998d339f118314';

export function md2(data: Buffer): Buffer {
  const table = Buffer.from(SUBSTITUTIONS, 'hex');
  const padding = 16 - (data.length % 16);
  const padded = Buffer.concat([data, Buffer.alloc(padding, padding)]);
  const checksum = Buffer.alloc(16);
  let last = 0;
  for (const [index, byte] of padded.entries()) last = checksum[index % 16]! ^= table[byte ^ last]!;

  const message = Buffer.concat([padded, checksum]);
  const state = Buffer.alloc(48);
  for (let block = 0; block < message.length; block += 16) {
    for (let index = 0; index < 16; index++) {
      state[16 + index] = message[block + index]!;
      state[32 + index] = message[block + index]! ^ state[index]!;
    }
    for (let round = 0, carried = 0; round < 18; carried = (carried + round++) & 0xff) {
      for (let index = 0; index < 48; index++) carried = state[index]! ^= table[carried]!;
    }
  }
  return state.subarray(0, 16);
}
