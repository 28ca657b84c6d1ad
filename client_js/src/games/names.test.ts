import { expect, test } from 'vitest';
import { SIDES } from './lorenzo/box';
import { initials, shortened } from './names';

test.each([
  [['ada', 'Bo'], 'A B'],
  [['Ada', 'Computer 3', 'Computer 3', 'Computer 5'], 'A B G Y'],
  [['Gus', 'Computer 3', 'Computer 3'], 'R B G'],
  [['🇮🇹 Ada', 'שרה'], '🇮🇹 ש'],
])('the initials of %j are %s', (names, letters) => {
  expect(initials(names, SIDES).join(' ')).toBe(letters);
});

test.each([
  ['Ada King', 'Ada King'],
  ['Ada Lovelace', 'Ada'],
  ['Wolfeschlegelstein', 'Wolfeschl…'],
  ['Nguyễn Thị'.normalize('NFD'), 'Nguyễn Thị'.normalize('NFD')],
  [`Z${'\u030d'.repeat(39)}`, 'Z\u030d\u030d\u030d'],
])('%s is shortened to %s', (name, short) => {
  expect(shortened(name, 10)).toBe(short);
});
