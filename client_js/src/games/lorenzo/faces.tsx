// Cards, leaders and tiles: small for the towers, and in full for reading.

import { select, t } from '@lingui/core/macro';
import type { ComponentChildren } from 'preact';
import { classes } from '../../ui/button';
import type { BonusTile, Card, Excommunication, FamilyView, Leader } from '../../wire/lorenzo';
import { holding, isFree } from './box';
import { EMBLEMS, Glyph, type GlyphName, Value } from './glyphs';
import { Amount, Costs, Pictograms } from './pictograms';
import { numeral, periodName } from './terms';
import { nameOf } from './titles';
import {
  cardSections,
  costsText,
  effectsText,
  leaderSections,
  needsText,
  type Section,
} from './words';
import './faces.css';

export function CardFace({ card }: { card: Card }) {
  const lower = card.work ?? card.lasting;
  return (
    <span class={`lz-face reading lz-${card.kind}`}>
      <svg class="lz-watermark" viewBox="5 4 14 15" aria-hidden="true">
        <path d={EMBLEMS[card.kind]} />
      </svg>
      <span class="lz-face-name">{nameOf(card)}</span>
      <span class="lz-face-body">
        {!isFree(card) && (
          <span class="lz-cost">
            <Costs costs={card.costs} />
          </span>
        )}
        {card.immediate.length > 0 && (
          <span class="lz-line">
            <Glyph name="now" />
            <Pictograms effects={card.immediate} />
          </span>
        )}
        {lower && (
          <span class={classes('lz-line', card.kind !== 'venture' && 'lz-lower')}>
            {card.die ? (
              <Value value={card.die} />
            ) : (
              <Glyph name={card.kind === 'venture' ? 'end' : 'always'} />
            )}
            <Pictograms effects={lower} />
          </span>
        )}
      </span>
    </span>
  );
}

function Entry(props: { when: string; text: string; children: ComponentChildren }) {
  return (
    <div class="lz-entry">
      <span class="lz-when">{props.when}</span>
      <span class="lz-trades" aria-hidden="true">
        {props.children}
      </span>
      <p>{props.text}</p>
    </div>
  );
}

interface SheetProps {
  tone: string;
  glyph: GlyphName;
  title: string;
  note?: string;
  sections: Section[];
  /** Goes above the sections. */
  lead?: ComponentChildren;
  children?: ComponentChildren;
}

function Sheet({ tone, glyph, title, note, sections, lead, children }: SheetProps) {
  return (
    <div class={`lz-sheet lz-${tone}`}>
      <div class="lz-sheet-head">
        <Glyph name={glyph} />
        <strong>{title}</strong>
        <span>{note}</span>
      </div>
      {lead}
      {sections.map(([when, effects]) => (
        <Entry key={when} when={when} text={effectsText(effects)}>
          <Pictograms effects={effects} />
        </Entry>
      ))}
      {children && <div class="lz-sheet-foot">{children}</div>}
    </div>
  );
}

export function CardSheet({ card }: { card: Card }) {
  const cost = !isFree(card) && (
    <Entry when={t({ message: 'Cost', context: 'lorenzo' })} text={costsText(card)}>
      <Costs costs={card.costs} />
    </Entry>
  );
  const [kind, period] = [card.kind, numeral(card.period)];
  const note = select(kind, {
    territory: `Territory ${period}`,
    character: `Character ${period}`,
    building: `Building ${period}`,
    other: `Venture ${period}`,
  });
  return (
    <Sheet
      tone={card.kind}
      glyph={card.kind}
      title={nameOf(card)}
      note={note}
      lead={cost}
      sections={cardSections(card)}
    />
  );
}

interface LeaderProps {
  leader: Leader;
  /** Whose progress towards the requirement to show. */
  owner?: FamilyView;
  note?: string;
  children?: ComponentChildren;
}

export function LeaderSheet({ leader, owner, note, children }: LeaderProps) {
  const needs = (
    <Entry
      when={t({ message: 'Needs', context: 'lorenzo' })}
      text={t`Have ${{ needs: needsText(leader) }}.`}
    >
      {leader.needs.map((option, at) => (
        <>
          {at > 0 && <span class="lz-small-word">{t({ message: 'or', context: 'lorenzo' })}</span>}
          {Object.entries(option).map(([thing, count]) => (
            <Amount
              key={thing}
              count={owner ? `${holding(owner, thing)}/${count}` : count}
              of={thing as GlyphName}
            />
          ))}
        </>
      ))}
    </Entry>
  );
  return (
    <Sheet
      tone="leader"
      glyph="leader"
      title={nameOf(leader)}
      note={note}
      lead={needs}
      sections={leaderSections(leader)}
    >
      {children}
    </Sheet>
  );
}

export function ExcommunicationSheet({
  tile,
  children,
}: {
  tile: Excommunication;
  children?: ComponentChildren;
}) {
  return (
    <Sheet
      tone="ban"
      glyph="excommunication"
      title={t({ message: 'Excommunication', context: 'lorenzo' })}
      note={periodName(tile.period)}
      sections={[[t({ message: 'Penalty', context: 'lorenzo' }), [tile.effect]]]}
    >
      {children}
    </Sheet>
  );
}

export function tileSections(tile: BonusTile): Section[] {
  return [
    [t`Every harvest`, [tile.harvest]],
    [t`Every production`, [tile.production]],
  ];
}

export function TileSheet({ tile, children }: { tile: BonusTile; children?: ComponentChildren }) {
  return (
    <Sheet
      tone="tile"
      glyph="harvest"
      title={t({ message: 'Bonus tile', context: 'lorenzo' })}
      sections={tileSections(tile)}
    >
      {children}
    </Sheet>
  );
}
