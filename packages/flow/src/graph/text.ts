import { redact } from '@headrace/sdk';

const MAX_LINES = 5;

/** The `id` of an element in the SVG, from its identifier in the flow. It is safe in a selector, and never ambiguous. */
export const elementId = (id: string): string =>
  `hr-${id.replace(/[^A-Za-z0-9-]/g, (character) => `_${character.charCodeAt(0).toString(16)}_`)}`;

/** Without secrets, and without the characters that XML cannot hold. */
export const displayable = (text: string): string => redact(text).replace(/[^\P{Cc}\n]|[\p{Cs}\uFFFE\uFFFF]/gu, ' ');

export const escapeXml = (text: string): string =>
  text.replace(/[&<>"'\\[\]]/g, (character) => `&#${character.charCodeAt(0)};`);

/** Breaks at spaces, and within a long word after punctuation or before a capital. Text past a few lines is cut. */
export function wrap(text: string, width: number): string[] {
  const lines = displayable(text)
    .split('\n')
    .flatMap((paragraph) => {
      const result = [''];
      for (const piece of paragraph.split(/(?<= )/).flatMap((word) => pieces(word, width))) {
        if ((result.at(-1)! + piece).trimEnd().length > width) result.push(piece);
        else result[result.length - 1] += piece;
      }
      return result.map((line) => line.trim()).filter((line) => line !== '');
    });
  return lines.length > MAX_LINES ? [...lines.slice(0, MAX_LINES - 1), `${lines[MAX_LINES - 1]}…`] : lines;
}

function pieces(word: string, width: number): string[] {
  if (word.length <= width + 1) return [word];
  return word
    .split(/(?<=[-_./:,])|(?<=[a-z])(?=[A-Z])/)
    .flatMap((part) => part.match(new RegExp(`.{1,${width}}`, 'gsu')) ?? []);
}
