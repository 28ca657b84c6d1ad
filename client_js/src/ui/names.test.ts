import { expect, test } from 'vitest';
import { isolated, withBriefNames } from './names';

test('only a right-to-left name is isolated, and only once', () => {
  expect(['Ada', 'דנה', isolated('ليلى')].map(isolated)).toEqual([
    'Ada',
    '\u2068דנה\u2069',
    '\u2068ليلى\u2069',
  ]);
});

test.each([
  ['Wolfeschlegelsteinhausen', 'Wolfeschlegel…'],
  ['Wolfeschlegelsteinhausen (Red)', 'Wolfeschlegel… (Red)'],
  ['Computer 2 (Yellow)', 'Computer 2 (Yellow)'],
  ['[a-z]+ (.*', '[a-z]+ (.*'],
  ['🇳🇴'.repeat(15), `${'🇳🇴'.repeat(13)}…`],
])('in running text %s reads %s', (name, brief) => {
  expect(withBriefNames(`${name} has left.`, [name, 'Bo'])).toBe(`${brief} has left.`);
});
