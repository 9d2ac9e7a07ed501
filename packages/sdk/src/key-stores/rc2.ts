/** The permutation of RFC 2268. */
const PI = Buffer.from(
  'd978f9c419ddb5ed28e9fd794aa0d89dc67e37832b76538e624c6488448bfba2179a59f587b34f1361456d8d09817d32bd8f40eb86b77b0bf09521225c6b4e82' +
    '54d66593ce60b21c7356c014a78cf1dc1275ca1f3bbee4d1423dd430a33cb6266fbf0eda4669075727f21d9bbc944303f811c7f690ef3ee706c3d52fc8661ed7' +
    '08e8eade8052eef784aa72ac354d6a2a961ad2715a1549744b9fd05e0418a4ecc2e0416e0f51cbcc2491af50a1f47039997c3a8523b8b47afc02365b25559731' +
    '2d5dfa98e38a92ae05df2910676cbac9d300e6cfe19ea82c6316013f58e289a90d38341bab33ffb0bb480c5fb9b1cd2ec5f3db47e5a59c770aa62068fe7fc1ad',
  'hex',
);
const ROTATIONS = [1, 2, 3, 5];
const BLOCK = 8;

function expand(key: Buffer): number[] {
  const bytes = Buffer.concat([key], 128);
  const size = key.length;
  for (let i = size; i < 128; i++) bytes[i] = PI[(bytes[i - 1]! + bytes[i - size]!) & 0xff]!;
  bytes[128 - size] = PI[bytes[128 - size]!]!;
  for (let i = 127 - size; i >= 0; i--) bytes[i] = PI[bytes[i + 1]! ^ bytes[i + size]!]!;
  return Array.from({ length: 64 }, (_, index) => bytes.readUInt16LE(index * 2));
}

/** RC2 in CBC mode. Java 8 and OpenSSL 1 protect a PKCS12 file's certificates with it, and Node no longer has it. */
export function decryptRc2(key: Buffer, iv: Buffer, data: Buffer): Buffer {
  const subkeys = expand(key);
  const chain = Buffer.concat([iv, data]);
  const plain = Buffer.alloc(data.length);
  for (let at = 0; at < data.length; at += BLOCK) {
    const words = Uint16Array.from([0, 2, 4, 6], (offset) => data.readUInt16LE(at + offset));
    const before = (index: number, distance: number): number => words[(index - distance) & 3]!;
    for (let round = 15; round >= 0; round--) {
      for (let i = 3; i >= 0; i--) {
        const rotated = (words[i]! >>> ROTATIONS[i]!) | (words[i]! << (16 - ROTATIONS[i]!));
        words[i] = rotated - subkeys[round * 4 + i]! - (before(i, 1) & before(i, 2)) - (~before(i, 1) & before(i, 3));
      }
      if (round === 11 || round === 5) for (let i = 3; i >= 0; i--) words[i]! -= subkeys[before(i, 1) & 63]!;
    }
    for (const [i, word] of words.entries()) plain.writeUInt16LE(word ^ chain.readUInt16LE(at + i * 2), at + i * 2);
  }
  return plain.subarray(0, plain.length - plain.readUInt8(plain.length - 1));
}
