import { t } from '@lingui/core/macro';
import type { ComponentChildren } from 'preact';
import type { Game } from '../../games/catalog';
import { classes } from '../../ui/button';
import { Icon } from '../../ui/icon';
import { MemberMark, Username } from '../../ui/member-mark';
import type { SeatFrame } from '../../wire/protocol';
import './plate.css';

/** A plug-in may have eight seats. */
const COLOURS = [
  '#c48a4c',
  '#2f7f8f',
  '#a2456b',
  '#6b7f2f',
  '#6a55b0',
  '#c2452d',
  '#3563b8',
  '#77706a',
];

export function colourOf(game: Game, seat: number): string | undefined {
  return game.module.sides?.[seat]?.colour ?? COLOURS[seat % COLOURS.length];
}

interface PlateProps {
  game: Game;
  seat: number;
  name: string;
  view: unknown;
  active: boolean;
  won: boolean;
  /** A few words under the name. */
  notes?: (string | false | undefined)[];
  absent?: boolean;
  computer?: boolean;
  account?: Pick<SeatFrame, 'member' | 'bot_account'> | null;
  rating?: ComponentChildren;
  /** The clock. */
  children?: ComponentChildren;
}

/** A player's place at the table. */
export function Plate({
  game,
  seat,
  name,
  view,
  active,
  won,
  notes = [],
  absent,
  computer,
  account,
  rating,
  children,
}: PlateProps) {
  const side = game.module.sides?.[seat];
  const score = view == null ? undefined : game.module.scores?.(view)[seat];
  const note = [side && !name.includes(side.name) && side.name, ...notes]
    .filter(Boolean)
    .join(' · ');
  // What `distinct` adds to tell namesakes apart is all that a narrow plate has room for.
  const [, stem = name, mark] = name.match(/^\u2068?(.+) \(([^()]+)\)\u2069?$/) ?? [];
  return (
    <div class={classes('plate', active && 'active', absent && 'absent')} data-seat={seat}>
      <span class="plate-piece" style={{ backgroundColor: colourOf(game, seat) }} />
      <span class="plate-who">
        <strong>
          {won && <Icon name="trophy" />}
          {computer && (
            <span class="plate-computer">
              <Icon name="bot" />
            </span>
          )}
          <MemberMark member={account?.member} bot={account?.bot_account} />
          <bdi translate={false}>{stem}</bdi>
          {mark && (
            <span class="plate-mark">
              <span> (</span>
              {mark}
              <span>)</span>
            </span>
          )}
          {rating}
        </strong>
        <span class="plate-note">
          {note}
          {account?.member && (
            <>
              {note && ' · '}
              <Username member={account.member} />
            </>
          )}
        </span>
        <span class="sr-only">{won ? t`won` : active && t`to move`}</span>
      </span>
      {score !== undefined && (
        <span class="plate-score">
          <span class="sr-only">{t`Score`} </span>
          <span class="unmirrored">{score}</span>
        </span>
      )}
      {children}
    </div>
  );
}
