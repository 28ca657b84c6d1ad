// One space of the board: lit when it can be used, and otherwise saying why not.

import { select, t } from '@lingui/core/macro';
import type { ComponentChildren } from 'preact';
import { useMemo } from 'preact/hooks';
import { formatList, sentences } from '../../i18n/formats';
import { language } from '../../i18n/language';
import { Button, classes } from '../../ui/button';
import type { useGrid } from '../../ui/grid';
import { useInputGuard } from '../../ui/input-guard';
import { isolated } from '../../ui/names';
import type { Card, FamilyView, Space } from '../../wire/lorenzo';
import { cardOn, cardsOf, isKind, type Member } from './box';
import { Spoken, useHover } from './details';
import { CardSheet } from './faces';
import { immediateEffects, lastingEffects, spaceEffects } from './gains';
import { Pawn } from './glyphs';
import { Amount, Pictograms } from './pictograms';
import { type Approach, accessTo, approaches, obstacle, tollText } from './reach';
import { type Table, useTable } from './table';
import { alternatives, goodsText, memberName, spaceTitle } from './terms';
import { nameOf } from './titles';
import { cardText, effectsText, stopped } from './words';

const yields = ({ zone }: Space) => zone === 'harvest' || zone === 'production';

function spaceText(space: Space, { names, own }: Table): string {
  const { zone, minimum, boost, seats = 0, effects = [] } = space;
  if (names.length < seats) return t`Closed: it opens with ${seats} players.`;
  const real = effectsText(spaceEffects(own, space));
  return sentences(
    boost
      ? t`Needs a value of ${minimum}, after a penalty of ${{ penalty: -boost }}.`
      : t`Needs a value of ${minimum}.`,
    zone === 'harvest' && t`Your bonus tile yields, and each territory whose value you reach.`,
    zone === 'production' && t`Your bonus tile yields, and each building whose value you reach.`,
    effects.length > 0 && (real || t`The space itself gives you nothing.`),
    real !== effectsText(effects) && t`That is less than it usually gives.`,
    zone === 'council' && t`Those who come here go first next round.`,
    space.shared && t`There is room for everyone.`,
  );
}

/** Said only where the viewer would get something other than the card shows. */
function cardNote(card: Card | null, { own }: Table): string {
  const effects = card ? effectsText(immediateEffects(own, card)) : '';
  if (!card || effects === effectsText(card.immediate)) return '';
  return effects ? t`At once, for you: ${effects}` : t`The card gives you nothing at once.`;
}

function occupantsText({ view, names }: Table, id: string): string {
  const here = view.placements.filter(([, , space]) => space === id);
  const members = here.map(([seat, member]) => {
    const name = isolated(names[seat] ?? '');
    return select(member, {
      white: `${name}’s white member`,
      black: `${name}’s black member`,
      orange: `${name}’s orange member`,
      other: `${name}’s neutral member`,
    });
  });
  return here.length ? t`Here: ${{ members: formatList(members) }}.` : '';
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
  const price = alternatives(prices.map(goodsText));
  return {
    open: true,
    tag: '',
    text: sentences(
      toll ? t`You can go here, for ${toll}.` : t`You can go here.`,
      price && t`You would pay ${price} for the card.`,
    ),
  };
}

/** Names the cards that a harvest or production of that value sets working. */
export function workersText(family: FamilyView, zone: string, value: number): string {
  const cards = cardsOf(family, zone === 'harvest' ? 'territory' : 'building');
  const working = cards.filter(({ die = 0 }) => die <= value).map(nameOf);
  if (!working.length) return t`Only your bonus tile yields.`;
  const sources = formatList([t`Your bonus tile`, ...working]);
  return t`${sources} yield.`;
}

function approachText(actor: string, taken: Card | null, toll: string): string {
  const [member, card] = [memberName(actor), taken ? nameOf(taken) : ''];
  if (actor === 'extra') {
    if (card) return toll ? t`Take ${card}, for ${toll}` : t`Take ${card}`;
    return toll ? t`Take the extra action, for ${toll}` : t`Take the extra action`;
  }
  if (card)
    return toll ? t`Take ${card} with ${member}, for ${toll}` : t`Take ${card} with ${member}`;
  return toll ? t`Send ${member} here, for ${toll}` : t`Send ${member} here`;
}

function ApproachButton({ way, space }: { way: Approach; space: Space }) {
  const { view, seat, own, play } = useTable();
  const guard = useInputGuard(way.move);
  const { value } = way;
  const toll = tollText(way.servants, accessTo(view, space.id)?.fee);
  return (
    <Button class="lz-approach" data-move={way.move} onClick={() => play(way.move)} {...guard}>
      {way.actor !== 'extra' && <Pawn seat={seat ?? 0} member={way.actor as Member} />}
      <span>
        {approachText(way.actor, cardOn(view.floors, space.id), toll)}
        {yields(space) && own && (
          <span class="soft small">
            {sentences(stopped(t`Value ${value}`), workersText(own, space.zone, value))}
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
        {!choosing && <strong>{stopped(spaceTitle(space))} </strong>}
        {sentences(spaceText(space, table), occupantsText(table, space.id))}
      </p>
      {said && <p class={said.open ? 'lz-yes' : 'lz-no'}>{said.text}</p>}
      {choosing
        ? ways.map((way) => <ApproachButton key={way.move} way={way} space={space} />)
        : cheapest && own && <p>{workersText(own, space.zone, cheapest.value)}</p>}
    </div>
  );
}

/** What the space itself would give the viewer. */
export function Reward({ space }: { space: Space }) {
  const effects = spaceEffects(useTable().own, space);
  return useMemo(() => <Pictograms effects={effects} />, [JSON.stringify(effects)]);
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
  // Wording every card and space afresh would be a fifth of the work of drawing a move.
  const about = useMemo(
    () => sentences(card && cardText(card), cardNote(card, table), spaceText(space, table)),
    [space, card, names.length, JSON.stringify(lastingEffects(table.own)), language.value],
  );
  const label = [
    stopped(title),
    said?.text,
    !card && !said && isKind(space.zone) && t`No card.`,
    about,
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
      <Spoken as={sentences(...label)}>
        {children}
        {ways.length > 0 && servants + fee > 0 && (
          <span class="lz-tag toll">
            {servants > 0 && <Amount count={`−${servants}`} of="servant" />}
            {fee > 0 && <Amount count={`−${fee}`} of="coin" />}
          </span>
        )}
        {actor && said?.tag && !closed && <span class="lz-tag reading">{said.tag}</span>}
      </Spoken>
    </button>
  );
}
