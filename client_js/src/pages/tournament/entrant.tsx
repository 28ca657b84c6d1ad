// A player's name and results, as every table of a tournament shows them.
import { formatList } from '../../i18n/formats';
import { classes } from '../../ui/button';
import { MemberMark } from '../../ui/member-mark';
import { shownName } from '../../ui/names';
import type { Person } from '../../wire/protocol';
import { namesakeMark, resultName, type System } from './words';
import './entrant.css';

const SIGNS: { [mark: string]: string } = { '=': '½', '-': '−', U: '•' };
const ARENA_WORTH: { [mark: string]: number } = { '1': 2, '+': 2, '=': 1 };

export function EntrantName({ who }: { who: Person | undefined }) {
  return (
    <span class="one-line entrant-name">
      <MemberMark member={who?.member} bot={who?.bot_account} link={false} />
      <bdi translate={false}>{shownName(who?.name ?? '')}</bdi>
      {!!who?.namesake && <span class="soft">{namesakeMark(who)}</span>}
    </span>
  );
}

export function signOf(mark: string): string {
  return SIGNS[mark] ?? mark;
}

export function toneOf(mark: string | undefined): string {
  if (mark === '1' || mark === '+') return 'won';
  return mark === '0' || mark === '-' ? 'lost' : '';
}

interface SheetProps {
  results: string;
  system: System;
  most: number;
}

/** The latest results, oldest first. An arena's show their points, since those may be doubled. */
export function Sheet({ results, system, most }: SheetProps) {
  const all = [...results].map((mark, at) => {
    if (system !== 'arena') return { mark, sign: signOf(mark), doubled: false };
    const doubled = /[1+]{2}$/.test(results.slice(0, at));
    return { mark, sign: (ARENA_WORTH[mark] ?? 0) * (doubled ? 2 : 1), doubled };
  });
  const shown = all.slice(-most);
  if (!shown.length) return null;
  const names = shown.map(({ mark }) => resultName(mark));
  return (
    <span class="score-sheet" role="img" aria-label={formatList(names, 'unit')}>
      {shown.reverse().map(({ mark, sign, doubled }, at) => (
        <span
          key={at}
          class={classes('mark', toneOf(mark), doubled && !!sign && 'doubled')}
          title={resultName(mark)}
        >
          {sign}
        </span>
      ))}
    </span>
  );
}
