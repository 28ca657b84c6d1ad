import { expect, test } from 'vitest';
import { faultOf } from './faults.ts';

const STONES = '{count, plural, one {# stone} other {# stones}}';

test.each([
  ['{name} wins', '{name} gagne', 'fr', null],
  ['{name} wins', '{nom} gagne', 'fr', 'lacks {name}'],
  ['You win', '{name} gagne', 'fr', 'has {name}, which the English lacks'],
  ['Press <0>H</0>', 'Tapez <0>H', 'fr', 'lacks </0>'],
  ['{who, select, me {Me} other {Them}}', '{who, select, other {Eux}}', 'fr', 'lacks {who: me}'],
  ['{name} wins', '{name gagne', 'fr', expect.stringContaining('is not an ICU message')],
  ['Press <0>H</0>', 'Tapez </0>H<0>', 'fr', 'has </0> before its opening tag'],
  [STONES, '{count, plural, one {graine} other {graines}}', 'fr', 'never shows {count}'],
  [STONES, '{count}個', 'ja', null],
  [
    STONES,
    '{count, plural, one {حجر} other {# حجر}}',
    'ar',
    'lacks the plural forms two, few, many',
  ],
])('%s as "%s"', (english, translation, language, fault) => {
  expect(faultOf(english, translation, language)).toEqual(fault);
});
