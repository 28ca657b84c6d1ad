import { expect, test } from 'vitest';
import { strayTerm } from './terms.ts';

test.each([
  ['Remove from the tournament', 'Excluir del torneo', 'es', null],
  ['Remove from the tournament', 'Expulsar del torneo', 'es', expect.stringContaining('exclu')],
  ['Your rating is {rating}', 'Tu nivel es {rating}', 'es', expect.stringContaining('"rating"')],
  ['Best {rating}', 'Máximo: {rating}', 'es', null],
  ['Remove from the tournament', 'Aus dem Turnier nehmen', 'de', null],
])('%s as "%s"', (english, translation, language, fault) => {
  expect(strayTerm(english, translation, language)).toEqual(fault);
});
