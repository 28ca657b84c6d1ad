import { expect, test } from 'vitest';
import { faceName } from './faces';

test.each([
  ['circle-5', '5 of circles'],
  ['bamboo-1', '1 of bamboo'],
  ['character-9', '9 of characters'],
  ['wind-east', 'east wind'],
  ['dragon-white', 'white dragon'],
  ['flower-bamboo', 'bamboo flower'],
  ['season-autumn', 'autumn season'],
])('the face %s is called "%s"', (face, name) => {
  expect(faceName(face)).toBe(name);
});
