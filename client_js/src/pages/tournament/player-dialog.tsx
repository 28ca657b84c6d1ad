import { t } from '@lingui/core/macro';
import { useRef } from 'preact/hooks';
import { Button } from '../../ui/button';
import { Dialog } from '../../ui/dialog';
import { useInputGuard } from '../../ui/input-guard';
import { shownName } from '../../ui/names';
import { Person } from '../../ui/person';
import type { Standing } from '../../wire/protocol';
import { points } from '../words';
import { directs, readmit, remove } from './directing';
import type { Whole } from './fetching';
import type { Tournament } from './follow';
import { GameList } from './games';
import { pointsName, tiebreakWords } from './scoring';
import { namesakeMark } from './words';

interface Props {
  tournament: Tournament;
  whole?: Whole;
  chosen: Standing;
  onClose(): void;
}

/** Their row, if it is among those that the socket keeps up to date. */
export function sentRow({ standings, you }: Tournament, { player }: Standing) {
  return [...standings, you?.standing].find((row) => row?.player === player);
}

/** The whole tournament lags, and must not bring back older figures of a row that left the page. */
function useLatestRow({ tournament, whole, chosen }: Props): Standing {
  const latest = useRef({ row: chosen, version: 0 });
  const [sent, fetched] = [sentRow(tournament, chosen), whole?.byPlayer.get(chosen.player)];
  if (sent) latest.current = { row: sent, version: tournament.version };
  else if (whole && fetched && whole.version > latest.current.version)
    latest.current = { row: fetched, version: whole.version };
  return latest.current.row;
}

/** One player's figures and games. */
export function PlayerDialog(props: Props) {
  const { tournament, onClose } = props;
  const { began, system, status } = tournament;
  const row = useLatestRow(props);
  const figures: [string, number][] = [[t`Seed`, row.seed]];
  if (began) figures.unshift([t`Place`, row.rank]);
  if (began && system !== 'knockout') figures.push([pointsName(system), row.points]);
  for (const [id, value] of began ? Object.entries(row.tiebreaks) : [])
    figures.push([tiebreakWords(id).name, value]);
  const isRemoved = row.withdrawn === 'removed';
  const guard = useInputGuard(isRemoved);
  const removeOrReadmit = () => {
    onClose();
    if (isRemoved) readmit(tournament, row);
    else void remove(tournament, row);
  };
  return (
    <Dialog title={t({ message: 'Player', context: 'column' })} onClose={onClose}>
      <div class="stack">
        <Person
          name={shownName(row.name) + namesakeMark(row)}
          member={row.member}
          bot={row.bot_account}
        />
        <dl class="figures">
          {figures.map(([name, value]) => (
            <div key={name}>
              <dt>{name}</dt>
              <dd>{points(value)}</dd>
            </div>
          ))}
        </dl>
        {began && (
          <div class="player-games">
            <GameList tournament={tournament} player={row.player} />
          </div>
        )}
        {directs(tournament) && status !== 'over' && (
          <Button kind={isRemoved ? undefined : 'danger'} {...guard} onClick={removeOrReadmit}>
            {isRemoved ? t`Readmit` : t`Remove from the tournament`}
          </Button>
        )}
      </div>
    </Dialog>
  );
}
