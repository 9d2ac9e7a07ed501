/** `String.trim`: removes control characters and spaces, and no other Unicode space. */
export function javaTrim(text: string): string {
  let start = 0;
  let end = text.length;
  while (start < end && text.charCodeAt(start) <= 0x20) start++;
  while (end > start && text.charCodeAt(end - 1) <= 0x20) end--;
  return end - start === text.length ? text : text.slice(start, end);
}

/** `Character.isWhitespace`, which leaves out the no-break spaces. */
function isJavaWhitespace(code: number): boolean {
  if (code <= 0x20) return code >= 0x1c || (code >= 0x09 && code <= 0x0d);
  if (code < 0x1680) return false;
  if (code >= 0x2000 && code <= 0x200a) return code !== 0x2007;
  return code === 0x1680 || code === 0x2028 || code === 0x2029 || code === 0x205f || code === 0x3000;
}

/** `String.isBlank`. */
export function isBlank(text: string): boolean {
  for (let index = 0; index < text.length; index++) if (!isJavaWhitespace(text.charCodeAt(index))) return false;
  return true;
}

/** `String.equalsIgnoreCase`, which compares character by character: "ß" is not "SS". */
export function equalsIgnoreCase(left: string, right: string): boolean {
  return left === right || (left.length === right.length && foldCase(left) === foldCase(right));
}

function foldCase(text: string): string {
  if (!/[^ -~]/.test(text)) return text.toLowerCase();
  let folded = '';
  for (const character of text) {
    const upper = character.toUpperCase();
    folded += character === 'İ' ? 'i' : (upper.length === character.length ? upper : character).toLowerCase();
  }
  return folded;
}

/** `String.hashCode`. */
export function stringHashCode(text: string): number {
  let hash = 0;
  for (let index = 0; index < text.length; index++) hash = (Math.imul(hash, 31) + text.charCodeAt(index)) | 0;
  return hash;
}
