import greet from './greet.ts';

export const components = [greet];
