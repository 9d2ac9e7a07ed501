import type { Conversion } from './charset.ts';
import { tableConversion } from './legacy.ts';

/** The Latin-1 code of each byte of code page 37. */
const page37 = [
  '000102039c09867f978d8e0b0c0d0e0f101112139d0a08871819928f1c1d1e1f',
  '80818283840a171b88898a8b8c050607909116939495960498999a9b14159e1a',
  '20a0e2e4e0e1e3e5e7f1a22e3c282b7c26e9eaebe8edeeefecdf21242a293bac',
  '2d2fc2c4c0c1c3c5c7d1a62c255f3e3ff8c9cacbc8cdcecfcc603a2340273d22',
  'd8616263646566676869abbbf0fdfeb1b06a6b6c6d6e6f707172aabae6b8c6a4',
  'b57e737475767778797aa1bfd0dddeae5ea3a5b7a9a7b6bcbdbe5b5dafa8b4d7',
  '7b414243444546474849adf4f6f2f3f57d4a4b4c4d4e4f505152b9fbfcf9faff',
  '5cf7535455565758595ab2d4d6d2d3d530313233343536373839b3dbdcd9da9f',
].join('');

/** Where each code page differs from that one, as `byte:character`. */
export const ebcdicPages: Readonly<Record<string, string>> = {
  IBM037: '',
  IBM273:
    '43:7b 4a:c4 4f:21 59:7e 5a:dc 5f:5e 63:5b 6a:f6 7c:a7 a1:df b0:a2 b5:40 ba:ac bb:7c c0:e4 cc:a6 d0:fc dc:7d e0:d6 ec:5c fc:5d',
  IBM277:
    '47:7d 4a:23 4f:21 5a:a4 5b:c5 5f:5e 67:24 6a:f8 70:a6 7b:c6 7c:d8 80:40 9c:7b 9e:5b 9f:5d a1:fc b0:a2 ba:ac bb:7c c0:e6 d0:e5 dc:7e',
  IBM278:
    '43:7b 47:7d 4a:a7 4f:21 51:60 5a:a4 5b:c5 5f:5e 63:23 67:24 6a:f6 71:5c 79:e9 7b:c4 7c:d6 9f:5d a1:fc b0:a2 b5:5b ba:ac bb:7c c0:e4 cc:a6 d0:e5 dc:7e e0:c9 ec:40',
  IBM280:
    '44:7b 48:5c 4a:b0 4f:21 51:5d 54:7d 58:7e 5a:e9 5f:5e 6a:f2 79:f9 7b:a3 7c:a7 90:5b a1:ec b0:a2 b1:23 b5:40 ba:ac bb:7c c0:e0 cd:a6 d0:e8 dd:60 e0:e7',
  IBM284: '49:a6 4a:5b 5a:5d 69:23 6a:f1 7b:d1 a1:a8 b0:a2 ba:5e bb:21 bd:7e',
  IBM285: '4a:24 5b:a3 a1:af b0:a2 b1:5b ba:5e bc:7e',
  IBM297:
    '44:40 48:5c 4a:b0 4f:21 51:7b 54:7d 5a:a7 5f:5e 6a:f9 79:b5 7b:a3 7c:e0 90:5b a0:60 a1:a8 b0:a2 b1:23 b5:5d ba:ac bb:7c bd:7e c0:e9 d0:e8 dd:a6 e0:e7',
  IBM500: '4a:5b 4f:21 5a:5d 5f:5e b0:a2 ba:ac bb:7c',
  IBM1047: '25:85 5f:5e ad:5b b0:ac ba:dd bb:a8 bd:5d',
};

export function ebcdicConversion(differences: string): Conversion {
  const codes = [...Buffer.from(page37, 'hex')];
  for (const [, byte, code] of differences.matchAll(/(\w+):(\w+)/g)) codes[Number(`0x${byte}`)] = Number(`0x${code}`);
  return tableConversion(String.fromCharCode(...codes));
}
