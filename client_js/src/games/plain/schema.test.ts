import { expect, test } from 'vitest';
import { initialOptions } from './schema';

const properties = {
  size: { type: 'integer', default: 3 },
  word: { type: 'string', default: 'a' },
  layout: { anyOf: [{ type: 'string' }, { type: 'array' }] },
};
const schema = { $ref: '#/$defs/Options', $defs: { Options: { properties } } };

test.each([
  ['', { size: 3, word: 'a' }],
  ['size=5&word=12&utm_source=x', { size: 5, word: '12' }],
  ['layout=turtle', { size: 3, word: 'a', layout: 'turtle' }],
  ['layout=[[0,0,0]]', { size: 3, word: 'a', layout: [[0, 0, 0]] }],
])('the query "%s" chooses options', (query, options) => {
  expect(initialOptions(schema, new URLSearchParams(query))).toEqual(options);
});
