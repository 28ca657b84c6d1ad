// One space of the board: lit when it can be used, and otherwise saying why not.

import type { ComponentChildren } from 'preact';
import { capital, listed } from '../../pages/words';
import { Button, classes } from '../../ui/button';
import type { useGrid } from '../../ui/grid';
import { useInputGuard } from '../../ui/input-guard';
import { isolated } from '../../ui/names';
import type { Card, FamilyView, Space } from '../../wire/lorenzo';
import { cardOn, cardsOf, type Effect, isKind, type Member } from './box';
import { Spoken, useHover } from './details';
import { CardSheet } from './faces';
import { immediateEffects, spaceEffects } from './gains';
import { Pawn } from './glyphs';
import { Amount } from './pictograms';
import { type Approach, accessTo, approaches, obstacle, tollText } from './reach';
import { type Table, useTable } from './table';
import { cardText, effectText, goodsText, spaceTitle } from './words';

const sentences = (effects: Effect[]) => effects.map(effectText).join(' ');
const yields = ({ zone }: Space) => zone === 'harvest' || zone === 'production';

function spaceText(space: Space, { names, own }: Table): string {
  if (names.length < (space.seats ?? 0)) return `Closed: it opens with ${space.seats} players.`;
  const { zone, minimum, boost, effects = [] } = space;
  const parts = [`Needs a value of ${minimum}${boost ? `, after a penalty of ${-boost}` : ''}.`];
  if (yields(space)) {
    const kind = zone === 'harvest' ? 'territory' : 'building';
    parts.push(`Your bonus tile yields, and each ${kind} whose value you reach.`);
  }
  const real = sentences(spaceEffects(own, space));
  if (effects.length) parts.push(real || 'The space itself gives you nothing.');
  if (real !== sentences(effects)) parts.push('That is less than it usually gives.');
  if (zone === 'council') parts.push('Those who come here go first next round.');
  if (space.shared) parts.push('There is room for everyone.');
  return parts.join(' ');
}

/** Said only where the viewer would get something other than the card shows. */
function cardNote(card: Card | null, { own }: Table): string {
  const real = card ? sentences(immediateEffects(own, card)) : '';
  if (!card || real === sentences(card.immediate)) return '';
  return real ? `At once, for you: ${real}` : 'The card gives you nothing at once.';
}

function occupantsText({ view, names }: Table, id: string): string {
  const here = view.placements.filter(([, , space]) => space === id);
  const members = here.map(([seat, member]) => `${isolated(names[seat] ?? '')}’s ${member} member`);
  return here.length ? `Here: ${listed(members)}.` : '';
}

/** What the mover would pay there, or why they can't go. */
function verdict(table: Table, id: string): { open: boolean; tag: string; text: string } | null {
  const { view, legal, actor, own } = table;
  if (!own || !view.reach || !legal.length) return null;
  const ways = approaches(view, legal, id, actor);
  if (!ways.length) {
    const blocked = obstacle(view, own, id, actor);
    return blocked && { open: false, ...blocked };
  }
  const { fee, prices = [] } = accessTo(view, id) ?? {};
  const toll = tollText(Math.min(...ways.map(({ servants }) => servants)), fee);
  const price = prices.map(goodsText).join(', or ');
  return {
    open: true,
    tag: '',
    text: `You can go here${toll}.${price && ` You would pay ${price} for the card.`}`,
  };
}

/** Names the cards that a harvest or production of that value sets working. */
export function workersText(family: FamilyView, zone: string, value: number): string {
  const cards = cardsOf(family, zone === 'harvest' ? 'territory' : 'building');
  const working = cards.filter(({ die = 0 }) => die <= value).map(({ name }) => name);
  return working.length
    ? `${capital(listed(['your bonus tile', ...working]))} yield.`
    : 'Only your bonus tile yields.';
}

function approachText({ actor }: Approach, card: Card | null): string {
  if (!card) return actor === 'extra' ? 'Take the extra action' : `Send the ${actor} member here`;
  return actor === 'extra' ? `Take ${card.name}` : `Take ${card.name} with the ${actor} member`;
}

function ApproachButton({ way, space }: { way: Approach; space: Space }) {
  const { view, seat, own, play } = useTable();
  const guard = useInputGuard(way.move);
  return (
    <Button class="lz-approach" data-move={way.move} onClick={() => play(way.move)} {...guard}>
      {way.actor !== 'extra' && <Pawn seat={seat ?? 0} member={way.actor as Member} />}
      <span>
        {approachText(way, cardOn(view.floors, space.id))}
        {tollText(way.servants, accessTo(view, space.id)?.fee)}
        {yields(space) && own && (
          <span class="soft small">
            Value {way.value}. {workersText(own, space.zone, way.value)}
          </span>
        )}
      </span>
    </Button>
  );
}

function SpaceSheet({ space, choosing }: { space: Space; choosing?: boolean }) {
  const table = useTable();
  const { view, legal, actor, own } = table;
  const card = cardOn(view.floors, space.id);
  const said = verdict(table, space.id);
  const note = cardNote(card, table);
  const ways = approaches(view, legal, space.id, actor);
  const [cheapest] = actor && yields(space) ? ways : [];
  return (
    <div class="lz-space-sheet">
      {card && <CardSheet card={card} />}
      {note && <strong>{note}</strong>}
      <p>
        {!choosing && <strong>{spaceTitle(space)}. </strong>}
        {spaceText(space, table)} {occupantsText(table, space.id)}
      </p>
      {said && <p class={said.open ? 'lz-yes' : 'lz-no'}>{said.text}</p>}
      {choosing
        ? ways.map((way) => <ApproachButton key={way.move} way={way} space={space} />)
        : cheapest && own && <p>{workersText(own, space.zone, cheapest.value)}</p>}
    </div>
  );
}

export function Occupants({ id }: { id: string }) {
  const { view, initials } = useTable();
  return (
    <span class="lz-occupants">
      {view.placements.map(
        ([seat, member, space]) =>
          space === id && (
            <Pawn key={`${seat} ${member}`} seat={seat} member={member} mark={initials[seat]} />
          ),
      )}
    </span>
  );
}

interface SpotProps {
  space: Space;
  class: string;
  cell: ReturnType<ReturnType<typeof useGrid>['cell']>;
  children: ComponentChildren;
}

export function Spot({ space, cell, children, ...props }: SpotProps) {
  const table = useTable();
  const { view, actor, names } = table;
  const card = cardOn(view.floors, space.id);
  const said = verdict(table, space.id);
  const ways = actor ? approaches(view, table.legal, space.id, actor) : [];
  const [servants, fee] = [ways[0]?.servants ?? 0, accessTo(view, space.id)?.fee ?? 0];
  const closed = names.length < (space.seats ?? 0);
  const title = spaceTitle(space);
  const about = card ? cardText(card) : !said && isKind(space.zone) && 'No card.';
  const label = [
    `${title}.`,
    said?.text,
    about,
    cardNote(card, table),
    spaceText(space, table),
    occupantsText(table, space.id),
  ];

  function use(click: MouseEvent): void {
    const read = table.byFinger(click) && (card || yields(space));
    if (ways.length === 1 && ways[0] && !read) table.play(ways[0].move);
    else table.open({ title, content: <SpaceSheet space={space} choosing /> });
  }

  return (
    <button
      type="button"
      class={classes(
        'lz-spot',
        props.class,
        actor && said && (said.open ? 'lit' : 'dim'),
        closed && 'closed',
        table.pending?.split(' ')[1] === space.id && 'pending',
      )}
      data-space={space.id}
      onClick={use}
      {...useHover(<SpaceSheet space={space} />)}
      {...cell}
    >
      <Spoken as={label.filter(Boolean).join(' ')}>
        {children}
        {ways.length > 0 && servants + fee > 0 && (
          <span class="lz-tag toll">
            {servants > 0 && <Amount count={`−${servants}`} of="servant" />}
            {fee > 0 && <Amount count={`−${fee}`} of="coin" />}
          </span>
        )}
        {actor && said?.tag && !closed && <span class="lz-tag">{said.tag}</span>}
      </Spoken>
    </button>
  );
}
