// A knockout's games, put in their places in the bracket.
import type { Standing, TournamentGame } from '../../wire/protocol';
import type { Whole } from './fetching';

export interface Match {
  /** The upper and the lower. One is missing until it is known, and for a bye. */
  players: (Standing | undefined)[];
  /** More than one after a draw. */
  games: TournamentGame[];
}

/** By round and board. A knockout's points are the round that a player has reached. */
export function matchesOf(whole: Pick<Whole, 'games' | 'byPlayer'>, rounds: number): Match[][] {
  const columns: Match[][] = [];
  for (let round = 1; round <= rounds; round++) {
    const ofRound = whole.games.filter((game) => game.round === round);
    const before = columns.at(-1);
    const match = (board: number): Match => {
      const games = ofRound.filter((game) => game.board === board);
      const seated = games[0]?.players.flatMap((player) => whole.byPlayer.get(player) ?? []) ?? [];
      seated.sort((a, b) => a.seed - b.seed);
      const players = [0, 1].map((side) =>
        before
          ? before[2 * board + side]?.players.find((one) => one && one.points >= round)
          : seated[side],
      );
      return { players, games };
    };
    columns.push(Array.from({ length: 2 ** (rounds - round) }, (_, board) => match(board)));
  }
  return columns;
}
