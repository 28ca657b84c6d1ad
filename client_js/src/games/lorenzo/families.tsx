// Everyone's holdings at a glance.

import { capital, listed } from '../../pages/words';
import { classes } from '../../ui/button';
import { isolated } from '../../ui/names';
import type { FamilyView } from '../../wire/lorenzo';
import {
  bonusTile,
  cardsOf,
  excommunication,
  KINDS,
  type Kind,
  leader,
  type Member,
  MOST_CARDS,
  SIDES,
  UNITS,
  type Unit,
} from './box';
import { Token } from './church';
import { Inspectable, Spoken, useHover } from './details';
import { CardSheet, ExcommunicationSheet, LeaderSheet, TileSheet, tileSections } from './faces';
import { Glyph, Pawn } from './glyphs';
import { OWN_LEADERS, played, shortName } from './leaders';
import { type Table, useTable } from './table';
import { counted, effectText, leaderSections, noun, PERIODS, sectionsText, signed } from './words';
import './families.css';

/** What the latest move did to one of a seat's goods. */
function change({ last, animate }: Table, seat: number, unit: Unit): number {
  let total = 0;
  for (const event of animate && last ? last.events : []) {
    if ((event.type === 'gained' || event.type === 'paid') && event.seat === seat) {
      total += (event.goods[unit] ?? 0) * (event.type === 'paid' ? -1 : 1);
    }
  }
  return total;
}

export function Purse({ seat }: { seat: number }) {
  const table = useTable();
  const goods = table.view.families[seat]?.goods ?? {};
  return (
    <div class="lz-purse">
      {UNITS.map((unit) => {
        const [count, by] = [goods[unit] ?? 0, change(table, seat, unit)];
        return (
          <span key={unit} role="img" aria-label={counted(count, unit)} title={capital(noun(unit))}>
            <Glyph name={unit} />
            {count}
            {by !== 0 && (
              <span key={table.ply} class={classes('lz-change', by < 0 && 'loss')}>
                {signed(by)}
              </span>
            )}
          </span>
        );
      })}
    </div>
  );
}

function Shelf({ family, kind, name }: { family: FamilyView; kind: Kind; name: string }) {
  const cards = cardsOf(family, kind);
  const sheets = cards.map((card) => <CardSheet key={card.id} card={card} />);
  const names = cards.length ? `: ${listed(cards.map((card) => card.name))}` : '';
  return (
    <Inspectable
      class={`lz-shelf lz-${kind}`}
      label={counted(cards.length, kind) + names}
      title={`${name}’s ${noun(kind)}`}
      wide={cards.length > 1}
      content={
        cards.length ? (
          <div class="lz-sheets">{sheets}</div>
        ) : (
          <p class="lz-space-sheet">No {noun(kind)} yet.</p>
        )
      }
    >
      {[...Array(MOST_CARDS).keys()].map((slot) => (
        <span key={slot} class={classes('lz-slot', cards[slot] && 'held')}>
          {cards[slot]?.die}
        </span>
      ))}
    </Inspectable>
  );
}

function HandChip({ id, owner }: { id: string; owner: FamilyView }) {
  const { open } = useTable();
  return (
    <button
      type="button"
      class="lz-chip in-hand"
      onClick={() => open(OWN_LEADERS)}
      {...useHover(<LeaderSheet leader={leader(id)} owner={owner} note="In hand" />)}
    >
      <Spoken as={`${leader(id).name}, in your hand`}>
        <span class="lz-name">{shortName(id)}</span>
      </Spoken>
    </button>
  );
}

function Leaders({ family }: { family: FamilyView }) {
  const { view, own } = useTable();
  const hand = family === own ? (view.hand ?? []) : [];
  const hidden = (family.in_hand ?? 0) - hand.length;
  const shown = [
    ...(family.leaders ?? []).map((id) => ({
      id,
      look: family.used?.includes(id) ? 'used' : 'played',
      ...played(family, id),
    })),
    ...(family.discarded ?? []).map((id) => ({
      id,
      look: 'discarded',
      leader: leader(id),
      note: 'Discarded',
    })),
  ];
  if (!shown.length && !family.in_hand) return null;
  return (
    <div class="lz-chips">
      <Glyph name="leader" />
      {shown.map(({ id, look, ...sheet }) => (
        <Inspectable
          key={id}
          class={`lz-chip ${look}`}
          label={`${sheet.leader.name}. ${sheet.note}. ${sectionsText(leaderSections(sheet.leader))}`}
          title="Leader"
          content={<LeaderSheet {...sheet} />}
        >
          <span class="lz-name">{shortName(id)}</span>
        </Inspectable>
      ))}
      {hand.map((id) => (
        <HandChip key={id} id={id} owner={family} />
      ))}
      {hidden > 0 && <span class="lz-hidden">{hidden} in hand</span>}
    </div>
  );
}

function Family({ family, seat }: { family: FamilyView; seat: number }) {
  const { view, names, toMove } = useTable();
  const name = isolated(names[seat] ?? '');
  const members = Object.entries(family.members) as [Member, number][];
  const left = members.map(([member, value]) => `${member} ${value}`).join(', ') || 'none';
  const out = !view.order.includes(seat);
  return (
    <section
      class={classes('lz-family', toMove.includes(seat) && 'active')}
      style={{ '--side': SIDES[seat]?.colour }}
      aria-label={`${SIDES[seat]?.name} family, ${name}`}
    >
      <div class="lz-family-head">
        <Token seat={seat} />
        <bdi>{names[seat]}</bdi>
        {family.excommunications?.map(excommunication).map((tile) => (
          <Inspectable
            key={tile.id}
            class="lz-chip ban"
            label={`Excommunicated. ${effectText(tile.effect)}`}
            title={`${name}’s excommunication`}
            content={<ExcommunicationSheet tile={tile} />}
          >
            <Glyph name="excommunication" />
            {PERIODS[tile.period]}
          </Inspectable>
        ))}
        {family.tile && (
          <Inspectable
            class="lz-chip"
            label={`Bonus tile. ${sectionsText(tileSections(bonusTile(family.tile)))}`}
            title={`${name}’s bonus tile`}
            content={<TileSheet tile={bonusTile(family.tile)} />}
          >
            <Glyph name="harvest" />
            <Glyph name="production" />
          </Inspectable>
        )}
        {out ? (
          <span class="lz-members lz-hidden">has left</span>
        ) : (
          <span class="lz-members" role="img" aria-label={`Members to place: ${left}`}>
            {members.map(([member, value]) => (
              <Pawn key={member} seat={seat} member={member} mark={value} />
            ))}
          </span>
        )}
      </div>
      <Purse seat={seat} />
      <div class="lz-shelves">
        {KINDS.map((kind) => (
          <Shelf key={kind} family={family} kind={kind} name={name} />
        ))}
      </div>
      <Leaders family={family} />
    </section>
  );
}

/** The viewer's own comes first. */
export function Families() {
  const { view, nearest } = useTable();
  const all = view.families.map((family, seat) => (
    <Family key={SIDES[seat]} family={family} seat={seat} />
  ));
  return <div class="lz-families">{[...all.slice(nearest), ...all.slice(0, nearest)]}</div>;
}
