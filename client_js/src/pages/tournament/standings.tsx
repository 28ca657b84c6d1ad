import { t } from '@lingui/core/macro';
import { Button } from '../../ui/button';
import { Loading } from '../../ui/lazy';
import type { Standing } from '../../wire/protocol';
import type { Whole } from './fetching';
import type { Tournament } from './follow';
import { PAGE, Pager, pageOf } from './pager';
import { StandingsTable } from './standings-table';

interface Props {
  tournament: Tournament;
  whole?: Whole;
  start: number;
  search: string;
  onStart(start: number): void;
  onSearch(text: string): void;
  onChoose(row: Standing): void;
}

function folded(text: string): string {
  return text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase().trim();
}

function Found({ tournament, whole, search, onChoose }: Props) {
  if (!whole) return <Loading />;
  const sought = folded(search);
  const rows = whole.standings.filter(({ name, member = '' }) =>
    folded(`${name} ${member}`).includes(sought),
  );
  if (!rows.length) return <p class="tournament-empty soft">{t`No player has that name.`}</p>;
  return <StandingsTable {...{ tournament, onChoose }} rows={rows.slice(0, PAGE)} />;
}

export function Standings(props: Props) {
  const { tournament, start, search, onStart, onSearch, onChoose } = props;
  const { entrants, standings, you } = tournament;
  if (!entrants) return <p class="listings-empty soft">{t`Nobody has entered yet.`}</p>;
  // One's own row stays in sight on every page.
  const isElsewhere = you && !standings.some(({ player }) => player === you.standing.player);
  const own = isElsewhere ? [you.standing] : [];
  const isAbove = !!you && you.row < tournament.start;
  return (
    <div class="card standings-box">
      {(entrants > PAGE || search) && (
        <div class="standings-tools">
          <input
            class="input"
            type="search"
            aria-label={t`Find a player`}
            placeholder={t`Find a player`}
            value={search}
            onInput={(event) => onSearch(event.currentTarget.value)}
          />
          {you && !search && (
            <Button
              icon="person"
              label={t`Go to your place`}
              onClick={() => onStart(pageOf(you.row))}
            />
          )}
          {!search && <Pager start={start} total={entrants} onChange={onStart} />}
        </div>
      )}
      {search ? (
        <Found {...props} />
      ) : (
        <StandingsTable
          {...{ tournament, onChoose }}
          rows={isAbove ? [...own, ...standings] : [...standings, ...own]}
        />
      )}
    </div>
  );
}
