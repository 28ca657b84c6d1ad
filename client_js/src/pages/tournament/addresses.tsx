// Which page a tournament's or a wall's address shows. It is apart, to keep the first load small.
import { lazy } from '../../ui/lazy';

const Tournaments = lazy(() => import('../tournaments/tournaments'));
const NewTournament = lazy(() => import('../tournaments/new-tournament'));
const TournamentPage = lazy(() => import('./tournament'));
const TournamentWall = lazy(() => import('../wall/tournament-wall'));
const RoomWall = lazy(() => import('../wall/room-wall'));

export default function Addresses({ parts: [page, id = '', part] }: { parts: string[] }) {
  if (page === 'tournaments') return id ? <NewTournament /> : <Tournaments />;
  if (page === 'r') return <RoomWall id={id} />;
  return part === 'wall' ? <TournamentWall id={id} /> : <TournamentPage id={id} />;
}
