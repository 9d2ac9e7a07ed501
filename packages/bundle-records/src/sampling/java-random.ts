const HALF = 2 ** 24;
const [MULTIPLIER_HIGH, MULTIPLIER_LOW] = [0x5de, 0xece66d];

/** `java.util.Random.nextInt(bound)`, so that a seed picks the records that it picks in NiFi. The 48 bits are two halves. */
export function javaRandom(seed: bigint): (bound: number) => number {
  const scrambled = BigInt.asUintN(48, seed ^ 0x5deece66dn);
  let high = Number(scrambled >> 24n);
  let low = Number(scrambled) % HALF;

  function next31(): number {
    const product = low * MULTIPLIER_LOW + 0xb;
    high = (high * MULTIPLIER_LOW + low * MULTIPLIER_HIGH + Math.floor(product / HALF)) % HALF;
    low = product % HALF;
    return high * 128 + (low >> 17);
  }

  return (bound) => {
    if ((bound & (bound - 1)) === 0) return Math.floor((next31() / 2 ** 31) * bound);
    for (;;) {
      const bits = next31();
      if (bits - (bits % bound) + bound <= 2 ** 31) return bits % bound;
    }
  };
}
