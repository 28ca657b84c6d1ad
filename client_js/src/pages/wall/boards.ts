import type { TournamentGame } from '../../wire/protocol';

/**
 * The games to show next, given the leaders' `games`. A board keeps its place for as long as it
 * can, and a finished one stays until a running game needs the place, or a new round begins.
 */
export function nextBoards(
  shown: TournamentGame[],
  games: TournamentGame[],
  round: number,
  most: number,
): TournamentGame[] {
  const running = games.filter((game) => game.room && !game.points);
  const isAmong = (some: TournamentGame[], { room }: TournamentGame) =>
    some.some((game) => game.room === room);
  // An arena has no rounds.
  const kept = shown.filter((game) => !round || game.round === round);
  const waiting = running.filter((game) => !isAmong(kept, game));
  const places = kept.map((game) => (isAmong(running, game) ? game : (waiting.shift() ?? game)));
  return [...places, ...waiting].slice(0, most);
}
