import { expect, test } from 'vitest';
import { printable } from './printable';

const tags = (text) => String.fromCodePoint(...[...text].map((c) => 0xe0000 + c.charCodeAt(0)));
const SCOTLAND = `🏴${tags('gbsct\x7f')}`;

test.each(['\u3164', '\u2800 \u2800', '\ufe0f', '\u200d', '\u{1d159}', tags('Ada')])(
  '%j is no name',
  (typed) => expect(printable(typed)).toBe(''),
);

test.each([
  [`Ada ${SCOTLAND}`, `Ada ${SCOTLAND}`],
  ['❤️ 👩\u200d🚀', '❤️ 👩\u200d🚀'],
  [`${SCOTLAND}${tags('hidden')}`, SCOTLAND],
  [`🏴${tags('hidden\x7f')}`, '🏴'],
  [`${'a'.repeat(36)}${SCOTLAND}`, `${'a'.repeat(36)}🏴`],
  [`${'\u3164'.repeat(40)}Ada`, ''],
])('%j is sent as %j', (typed, sent) => expect(printable(typed)).toBe(sent));
