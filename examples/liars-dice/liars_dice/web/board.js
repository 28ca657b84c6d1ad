// The sentences under the board come from `narrate` in rules.py, so there is none here.
export const stylesheet = 'board.css';

export const sides = [
  { name: 'Amber', colour: '#e0a526' },
  { name: 'Blue', colour: '#4d94e8' },
  { name: 'Red', colour: '#e2553f' },
  { name: 'Violet', colour: '#a67be0' },
  { name: 'Green', colour: '#8cc63f' },
  { name: 'Grey', colour: '#b4b0a8' },
];

export const rules = [
  'Everyone rolls their dice in secret. In turn, bid how many dice on the whole table show one face, as in “three fives”.',
  'Each bid must be higher than the last: more dice, or as many of a higher face. If ones are wild, they count as any face, and nobody bids on them.',
  'Or call the last bid a lie, and all dice are shown. If there are at least as many as were bid, you lose a die. If not, the bidder does.',
  'The loser starts the next round. The last player with dice wins.',
];

const FACES = {
  1: '{count, plural, one {# one} other {# ones}}',
  2: '{count, plural, one {# two} other {# twos}}',
  3: '{count, plural, one {# three} other {# threes}}',
  4: '{count, plural, one {# four} other {# fours}}',
  5: '{count, plural, one {# five} other {# fives}}',
  6: '{count, plural, one {# six} other {# sixes}}',
};

/** The bid that is being put together, and the position that it is for. */
let draft = {};

function make(tag, className, ...children) {
  const element = Object.assign(document.createElement(tag), { className });
  element.append(...children); // A string becomes text, so a name can't be markup.
  return element;
}

function die(face, className = '') {
  return make('span', `die face-${face ?? 'hidden'} ${className}`);
}

function picture(className, label, ...children) {
  const element = make('span', className, ...children);
  if (children.length) Object.assign(element, { role: 'img', ariaLabel: label });
  return element;
}

function bidPicture(bid, t) {
  if (!bid) return make('span', 'bid');
  return picture('bid', t(FACES[bid.face], bid), `${bid.count} ×`, die(bid.face));
}

function seatRow(at, { view, names, toMove, t }) {
  const hand = view.hands[at];
  const label = hand.includes(null)
    ? t('{count, plural, one {# hidden die} other {# hidden dice}}', { count: hand.length })
    : hand.join(', ');
  const { hands, bid, loser } = view.showdown ?? {};
  const shown = hands?.[at] ?? [];
  const counted = (face) => face === bid.face || (view.wild_ones && face === 1);
  const row = make(
    'li',
    '',
    make('bdi', 'name', names[at]),
    picture('hand', label, ...hand.map((face) => die(face))),
    bidPicture(
      view.bids.findLast(({ seat }) => seat === at),
      t,
    ),
    picture(
      at === loser ? 'shown lost' : 'shown',
      t('Last round: {dice}', { dice: shown.join(', ') }),
      ...shown.map((face) => die(face, counted(face) ? 'counted' : '')),
    ),
  );
  row.style.setProperty('--side', sides[at].colour);
  row.classList.toggle('to-move', toMove.includes(at));
  row.classList.toggle('standing', view.bids.at(-1)?.seat === at);
  return row;
}

function heading({ view, t }) {
  const count = view.hands.flat().length;
  const facts = [t('{count, plural, one {# die in play} other {# dice in play}}', { count })];
  if (view.wild_ones) facts.push(t('Ones are wild'));
  const line = make('p', 'facts reading', make('span', '', facts.join(' · ')));
  if (view.showdown) {
    const { bid, found } = view.showdown;
    const text = t('Last round: {bid} bid, {found} found', { bid: t(FACES[bid.face], bid), found });
    line.append(make('span', '', text));
  }
  return line;
}

// `button` gives the page's own buttons. After a click on one, the page calls `draw` again.
function controls({ view, legal, canMove, seat, button, t }) {
  const position = JSON.stringify([view, seat, legal.length]);
  const allowed = (count, face) => legal.includes(`${count}x${face}`);
  const fewest = (face) =>
    Number.parseInt(legal.find((move) => move.endsWith(`x${face}`)) ?? 0, 10);
  if (draft.position !== position) {
    const [count, face] = (legal.find((move) => move !== 'liar') ?? '0x0').split('x').map(Number);
    draft = { position, count, face };
  }
  const { count, face } = draft;

  const faces = [1, 2, 3, 4, 5, 6].slice(view.wild_ones ? 1 : 0).map((other) => {
    const pick = () => Object.assign(draft, { face: other, count: Math.max(count, fewest(other)) });
    return button(die(other), pick, {
      label: t('Face {face}', { face: other }),
      pressed: other === face,
      disabled: !canMove || !fewest(other),
    });
  });
  const step = (sign, label, by) =>
    button(sign, () => Object.assign(draft, { count: count + by }), {
      label,
      disabled: !canMove || !allowed(count + by, face),
    });
  const bid = count ? t('Bid {dice}', { dice: t(FACES[face], { count }) }) : t('Bid');
  return [
    make('div', 'faces', ...faces),
    make(
      'div',
      'calls',
      step('−', t('Fewer dice'), -1),
      step('+', t('More dice'), 1),
      button(make('bdi', '', bid), `${count}x${face}`, { kind: 'primary', key: 'bid' }),
      button(make('bdi', '', t('Liar!')), 'liar', { kind: 'danger' }),
    ),
  ];
}

export function draw(element, table) {
  const { view, seat, toMove } = table;
  const rows = view.hands.map((_, at) => seatRow(at, table));
  const board = make('div', 'liars', heading(table), make('ul', '', ...rows));
  if (toMove.length && view.hands[seat]?.length) board.append(...controls(table));
  board.style.setProperty('--seats', rows.length);
  const hands = view.showdown?.hands ?? view.hands;
  board.style.setProperty('--longest', Math.max(...hands.map((hand) => hand.length)));
  element.replaceChildren(board);
}
