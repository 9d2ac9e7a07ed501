export interface Destination {
  readonly name: string;
  readonly isTopic: boolean;
}

export function destinationOf(text: string, kind: 'QUEUE' | 'TOPIC'): Destination {
  const name = text.replace(/^(queue|topic):\/\//, '');
  if (name === '') throw new Error('"Destination Name" is empty.');
  return { name, isTopic: kind === 'TOPIC' };
}
