import { expect, test } from 'vitest';
import { letterOf } from './events';

test.each([
  ['H', 'KeyH', 'h'],
  ['z', 'KeyW', 'z'],
  ['ا', 'KeyH', 'h'],
  ['é', 'Digit2', 'é'],
])('%s on %s is the shortcut %s', (key, code, letter) => {
  expect(letterOf({ key, code } as KeyboardEvent)).toBe(letter);
});
