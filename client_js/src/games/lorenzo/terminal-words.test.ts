// `parlour play` has Lorenzo's English from here, so that each sentence is written once.
import { expect, test } from 'vitest';
import { BOX, card, KINDS, leader, MEMBERS, UNITS } from './box';
import { passageText } from './narration';
import { question } from './question';
import { counted, heading, memberName, sourceName, spaceTitle } from './terms';
import {
  captioned,
  cardSections,
  costsText,
  effectsText,
  effectText,
  leaderSections,
  needsText,
} from './words';

const FILE = '../../../../server/parlour/cli/play/renderers/lorenzo/page_words.json';
const [CARD, LEADER, TILE] = [card(1), leader('L01'), BOX.excommunications[0]];
const PEN = { name: () => '{name}', goods: () => '{goods}' };

/** What each sample is called in a template. */
const BLANKS = {
  source: CARD.name,
  leader: LEADER.name,
  member: memberName('white'),
  penalty: effectText(TILE.effect).slice(0, -1),
  held: counted(6, 'fp'),
  points: counted(7, 'vp'),
  value: '99',
};

function template(text: string): string {
  return Object.entries(BLANKS).reduce((all, [name, one]) => all.replace(one, `{${name}}`), text);
}

function each(keys, words) {
  return Object.fromEntries(keys.map((key) => [key.id ?? key, words(key)]));
}

function lines(sections) {
  return sections.map(([when, effects]) => captioned(when, effectsText(effects)));
}

function deed(type: string, fields = {}): string {
  const samples = { source: 1, card: 1, leader: LEADER.id, member: 'white', value: 99 };
  const deeds = [{ type, tile: TILE.id, ...samples, ...fields }];
  return template(passageText({ seat: 0, deeds }, PEN)).replace(/^\{name\} |\.$/g, '');
}

function asked(view, legal = ['undo']) {
  const own = { goods: { fp: 6 }, cards: [], members: {} };
  return question({ view: { phase: 'actions', ...view }, legal, own });
}

function task(type: string, fields = {}): string {
  const effect = { type, taken: [], card: 1, value: 99, ...fields };
  return template(asked({ agenda: [{ source: 1, effect }] }).text);
}

function report(round: number) {
  return asked({ phase: 'vatican', round, threats: Array(3).fill(TILE.id) });
}

test('the terminal has the words of the page (`npm test -- -u` writes them again)', async () => {
  const [areas, either] = [
    ['harvest', 'production'],
    ['false', 'true'],
  ];
  const zones = [...new Set(BOX.spaces.map(({ zone }) => zone))];
  const bare = ['kept', 'gained', 'took', 'favoured', 'passed', 'undid', 'supported', 'withdrew'];
  const round = { round: '{round}', dice: MEMBERS.map((die) => `{${die}}`), order: [0] };
  const words = {
    counts: each([...UNITS, 'privilege'], (thing) => [
      counted(1, thing),
      counted(2, thing).replace('2', '{count}'),
    ]),
    headings: each([...UNITS, ...zones], heading),
    members: each(MEMBERS, memberName),
    spaces: each(BOX.spaces, spaceTitle),
    sources: each([...BOX.spaces, ...BOX.tiles, 'privilege', 'church'], (source) =>
      sourceName(source.id ?? source),
    ),
    costs: each(BOX.cards, costsText),
    needs: each(BOX.leaders, needsText),
    effects: {
      ...each(BOX.cards, (shown) => lines(cardSections(shown))),
      ...each(BOX.leaders, (shown) => lines(leaderSections(shown))),
      ...each(BOX.excommunications, ({ effect }) => [effectText(effect)]),
      ...each(BOX.spaces, ({ effects = [] }) => effects.map(effectText)),
    },
    round: passageText({ seat: null, round }, PEN),
    deeds: {
      ...each([...bare, 'ended', 'idled'], deed),
      tile: deed('tile', { tile: 'B0' }).replace('goods', 'harvest').replace('goods', 'production'),
    },
    variants: {
      placed: each(BOX.spaces, ({ id }) => deed('placed', { space: id })),
      paid: each(['value', 'fee', 'card', 'exchange', 'church'], (purpose) =>
        deed('paid', { purpose }),
      ),
      worked: each(areas, (area) => deed('worked', { area })),
      led: each(['play', 'discard', 'activate', 'copy'], (act) => deed('led', { act })),
      skipped: each(either, (is) => deed('skipped', { by_choice: is === 'true' })),
      excommunicated: each(either, (is) => deed('excommunicated', { by_choice: is === 'true' })),
    },
    questions: {
      ...each(['tiles', 'draft'], (phase) => asked({ phase }).text),
      ...each(['privileges', 'gain', 'gain_per', 'buy', 'exchange', 'favour', 'copy'], task),
      ...each([...KINDS, 'any'], (kind) => task('extra_card', { kind })),
      ...each(areas, (area) => task('extra_work', { area })),
      another_privilege: task('privileges', { taken: ['coins'] }),
      acted: asked({ acted: true }).text,
      pass: asked({}, ['pass']).text,
      report: template(`${report(2).text} ${report(2).more}`),
      last_report: template(`${report(6).text} ${report(6).more}`).replace(
        BLANKS.points,
        '{unaided}',
      ),
    },
  };
  await expect(`${JSON.stringify(words, null, 1)}\n`).toMatchFileSnapshot(FILE);
});
