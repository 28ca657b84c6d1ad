// The page's main part: the standings, and the other ways to see the results.
import { t } from '@lingui/core/macro';
import { useState } from 'preact/hooks';
import { useKept } from '../../app/visits';
import { Segmented } from '../../ui/fields';
import { Loading } from '../../ui/lazy';
import type { Standing } from '../../wire/protocol';
import { Bracket } from './bracket';
import { CrossTable } from './cross-table';
import { useWhole } from './fetching';
import type { Tournament } from './follow';
import { Rounds } from './games';
import { PlayerDialog, sentRow } from './player-dialog';
import { Standings } from './standings';

const WHOLE_VIEWS = { bracket: Bracket, 'cross-table': CrossTable };
type View = 'standings' | 'games' | keyof typeof WHOLE_VIEWS;

function viewsOf({ system, began }: Tournament): { value: View; label: string }[] {
  const standings = { value: 'standings', label: t`Standings` } as const;
  const games = {
    value: 'games',
    label: t({ message: 'Games', context: 'of a tournament' }),
  } as const;
  if (!began) return [standings];
  if (system === 'arena') return [standings, games];
  return system === 'knockout'
    ? [{ value: 'bracket', label: t`Bracket` }, standings, games]
    : [standings, games, { value: 'cross-table', label: t`Cross-table` }];
}

interface Props {
  tournament: Tournament;
  start: number;
  onStart(start: number): void;
}

export function Results({ tournament, start, onStart }: Props) {
  const views = viewsOf(tournament);
  const [picked, setView] = useKept<View | null>('view', null);
  const [search, onSearch] = useKept('search', '');
  const [chosen, onChoose] = useState<Standing | null>(null);
  const view = picked ?? views[0]?.value ?? 'standings';
  const WholeView = view !== 'standings' && view !== 'games' && WHOLE_VIEWS[view];
  const isSearching = view === 'standings' && !!search;
  const isOffPage = !!chosen && !sentRow(tournament, chosen);
  const { value: whole, error } = useWhole(tournament, !!WholeView || isSearching || isOffPage);
  return (
    <div class="stack tournament-results">
      {views.length > 1 && (
        <Segmented
          label={t({ message: 'Show', context: 'which view' })}
          value={view}
          choices={views}
          onChange={setView}
        />
      )}
      {view === 'games' ? (
        <Rounds tournament={tournament} />
      ) : !WholeView ? (
        <Standings {...{ tournament, whole, start, search, onStart, onSearch, onChoose }} />
      ) : whole ? (
        <WholeView {...{ tournament, whole }} />
      ) : (
        <Loading error={error} />
      )}
      {chosen && <PlayerDialog {...{ tournament, whole, chosen }} onClose={() => onChoose(null)} />}
    </div>
  );
}
