import { t } from '@lingui/core/macro';
import { useEffect, useRef, useState } from 'preact/hooks';
import { Missing } from '../../app/missing';
import { useTitle } from '../../app/router';
import { sharedLink } from '../../app/shared-link';
import { type Game, loadGame } from '../../games/catalog';
import { Loading, useLoaded } from '../../ui/lazy';
import Qr from '../../ui/qr';
import { findReach, openedAtLoopback } from '../../ui/reach';
import { ReachNote } from '../../ui/share';
import type { TournamentGame } from '../../wire/protocol';
import { type Tournament, useTournament } from '../tournament/follow';
import { hasPodium, Podium } from '../tournament/podium';
import { Progress } from '../tournament/progress';
import { StandingsTable } from '../tournament/standings-table';
import { playerCount, termsOf } from '../tournament/words';
import { nextBoards } from './boards';
import { Wall } from './wall';
import { WallBoard } from './wall-board';

const [ROWS, PAGES] = [12, 4];
const ROWS_ABOVE_INVITATION = 8;
const PAGE_STAYS = 10_000;

interface Props {
  tournament: Tournament;
}

function Invitation({ tournament }: Props) {
  const { value: reach } = useLoaded(async () => (openedAtLoopback ? findReach() : null));
  if (reach === undefined) return <Loading />;
  const link = sharedLink(`t/${tournament.tournament}`).replace(
    location.origin,
    reach?.origin ?? location.origin,
  );
  return (
    <div class="wall-invitation card">
      <h2>{tournament.open ? t`Scan to enter` : t`Scan to follow`}</h2>
      <Qr text={link} label={t`${{ label: t`Link to the tournament` }} as a QR code`} />
      <p class="unmirrored" translate={false}>
        {link}
      </p>
      {reach && !reach.origin && <ReachNote {...reach} />}
    </div>
  );
}

function useBoards(tournament: Tournament, game?: Game): TournamentGame[] {
  // Six of a game that needs a whole window could not be read.
  const most = game?.module.layout === 'wide' ? 2 : 6;
  const boards = useRef<TournamentGame[]>([]);
  boards.current = nextBoards(boards.current, tournament.games, tournament.round, most);
  return boards.current;
}

function Stage({ tournament, boards }: Props & { boards: TournamentGame[] }) {
  if (hasPodium(tournament)) return <Podium tournament={tournament} />;
  if (tournament.status === 'over') return null;
  if (!boards.length) return <Invitation tournament={tournament} />;
  return (
    <div class="wall-boards" data-count={boards.length}>
      {boards.map(({ room }) => room && <WallBoard key={room} id={room} />)}
    </div>
  );
}

/** Turns its own pages, since nobody is there to. */
function Leaders({ tournament, most }: Props & { most: number }) {
  const [turns, setTurns] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setTurns((turns) => turns + 1), PAGE_STAYS);
    return () => clearInterval(timer);
  }, []);
  const { standings } = tournament;
  if (!standings.length) return <p class="wall-empty card soft">{t`Nobody has entered yet.`}</p>;
  const pages = Math.ceil(standings.length / most);
  const rows = Math.ceil(standings.length / pages);
  const start = rows * (turns % pages);
  return (
    <div class="card standings-box">
      <StandingsTable tournament={tournament} rows={standings.slice(start, start + rows)} />
    </div>
  );
}

function Shown({ tournament }: Props) {
  const { value: game } = useLoaded(() => loadGame(tournament.game));
  useTitle(tournament.name);
  const boards = useBoards(tournament, game);
  // The boards have taken the invitation's place, but latecomers still need it.
  const invitesAside = tournament.open && boards.length > 0;
  const heading = (
    <>
      <div class="wall-title">
        <h1 class="one-line">
          <bdi translate={false}>{tournament.name}</bdi>
        </h1>
        <p class="soft">
          {termsOf(tournament, game?.name ?? '')} · {playerCount(tournament.entrants)}
        </p>
      </div>
      <Progress tournament={tournament} />
    </>
  );
  return (
    <Wall heading={heading} back={`t/${tournament.tournament}`}>
      <div class="wall-tournament">
        <div class="wall-side">
          <Leaders tournament={tournament} most={invitesAside ? ROWS_ABOVE_INVITATION : ROWS} />
          {invitesAside && <Invitation tournament={tournament} />}
        </div>
        <Stage {...{ tournament, boards }} />
      </div>
    </Wall>
  );
}

export default function TournamentWall({ id }: { id: string }) {
  const { value: tournament, error } = useTournament(id, 0, ROWS * PAGES);
  if (error) return <Missing title={t`This tournament isn’t available`} text={error} />;
  return tournament ? <Shown tournament={tournament} /> : <Loading />;
}
